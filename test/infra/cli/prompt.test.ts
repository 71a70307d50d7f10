import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { UsageError } from '../../../infra/cli/usage.ts';
import { compilePrompt } from '../../../infra/prompt/compile.ts';
import { GRAPH_JSON, GRAPH_PAGE } from '../../../infra/prompt/project.ts';
import { commit, enterProject, prompt, read, writeCase, writeFragments } from '../prompt/project.ts';

const CONSTANT = 'shared/prompts/prompt.generated.ts';
const LOCK = 'shared/prompts/prompt.lock.json';
const REEFER = 'shared/prompts/sops/reefer.yaml';

const versions = () => JSON.parse(read(LOCK)).map(({ version }) => version);
const edit = (find: string, replace: string, count: number, ...targets: string[]) =>
  prompt('edit', ...targets, '--find', find, '--replace', replace, '--expect', String(count));

afterEach(() => vi.unstubAllEnvs());

describe('prompt build', () => {
  it('writes a frozen constant, and warns until the prompt is released', async () => {
    enterProject();
    expect(await prompt('build')).toMatchObject({ code: 0, err: expect.stringContaining('prompt release') });
    expect(read(CONSTANT)).toBe(compilePrompt('shared/prompts'));
    const { COMPILED_PROMPT } = await import(resolve(CONSTANT));
    expect(() => COMPILED_PROMPT.fragments.at(-1).triggers_when.mentions.push('x')).toThrow(TypeError);
    expect((await prompt('build', '--check')).code).toBe(1);
  });

  it('checks that YAML, constant and lock agree', async () => {
    enterProject();
    await prompt('release');
    expect((await prompt('build', '--check')).code).toBe(0);
    writeFragments({ 'sops/road': { text: 'Lorries carry it.' } });
    expect(await prompt('build', '--check')).toMatchObject({
      code: 1,
      err: expect.stringContaining('generated.ts is stale'),
    });
    expect(read(CONSTANT)).not.toContain('Lorries');
    await prompt('build');
    expect(await prompt('build', '--check')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/^The prompt's hash.*1\.0\.0/),
    });
  });

  it('compiles and releases nothing that fails lint', async () => {
    enterProject({ 'sops/road': undefined });
    await expect(prompt('build')).rejects.toThrow('reefer.yaml:2: error');
    await expect(prompt('release')).rejects.toThrow('missing-parent');
    expect(() => compilePrompt('shared/prompts')).toThrow('missing-parent');
    expect(() => compilePrompt('elsewhere')).toThrow('elsewhere holds no prompt fragments');
    expect([CONSTANT, LOCK].filter(existsSync)).toEqual([]);
  });
});

describe('prompt lint', () => {
  it('warns of a fragment that no case fires, and still passes', async () => {
    enterProject();
    writeCase('new', { body: 'Dry goods', thread_id: 't' });
    writeCase('known', { body: 'Monday', thread_id: 't' }, { earlier: [{ body: 'Dry goods', thread_id: 't' }] });
    vi.stubEnv('GITHUB_ACTIONS', '');
    expect(await prompt('lint')).toMatchObject({
      code: 0,
      out: expect.stringMatching(/^\S+reefer.yaml:3: warning: No bench.*\n$/),
    });
    writeCase('cold', { attachments: [{ name: 'order.txt', base64: btoa('frozen peas') }] });
    for (const _ of ['read', 'kept']) expect(await prompt('lint')).toMatchObject({ code: 0, out: '' });
    writeCase('cold', { attachments: [{ name: 'order.txt', base64: btoa('dry peas') }] });
    expect((await prompt('lint')).out).toContain('never-fired');
  });

  it('fails on an error, and annotates it on GitHub', async () => {
    enterProject({ 'sops/road': undefined });
    vi.stubEnv('GITHUB_ACTIONS', 'true');
    expect(await prompt('lint')).toMatchObject({
      code: 1,
      out: expect.stringContaining(`::error file=${REEFER},line=2,`),
    });
  });
});

describe('prompt graph', () => {
  it('writes every type of edge, the same in any folder, and knows when it is stale', async () => {
    const tank = { triggers_when: { stage: ['reply'] }, conflicts_with: ['stages/new'] };
    const changes = { 'sops/tank': { ...tank, overrides: ['max_questions'], sets: { max_questions: 2 } } };
    enterProject(changes);
    expect((await prompt('graph', '--check')).code).toBe(1);
    await prompt('graph');
    const page = read(GRAPH_PAGE);
    expect(JSON.parse(read(GRAPH_JSON)).edges).toEqual(
      expect.arrayContaining([
        { type: 'EXTENDS', from: 'sops/reefer', to: 'sops/road' },
        { type: 'OVERRIDES', from: 'sops/tank', to: 'base/desk' },
        { type: 'TRIGGERS_WHEN', from: 'sops/tank', to: 'stage: reply' },
        { type: 'REQUIRES', from: 'sops/reefer', to: 'needs: temperature' },
        { type: 'CONFLICTS_WITH', from: 'sops/tank', to: 'stages/new' },
      ]),
    );
    enterProject(changes);
    await prompt('graph');
    expect(read(GRAPH_PAGE) === page).toBe(true);
    expect((await prompt('graph', '--check')).code).toBe(0);
    await edit('the sign', 'its sign', 1);
    expect((await prompt('graph', '--check')).code).toBe(1);
  });
});

describe('prompt edit', () => {
  it('replaces just what was typed, and builds', async () => {
    enterProject();
    await edit('the sign.', 'the $& sign.', 1, 'sops/reefer');
    expect(read(CONSTANT)).toContain('Keep the $& sign.');
  });

  it.each([
    ['too few matches', ['the sine', 'x', 1], 'Found: 0'],
    ['too many', ['matter', 'x', 1], /Found: 2.*\n.*known.yaml:6\n.*new.yaml:6/],
    ['a match in another fragment', ['the sign', 'x', 1, 'sops/road'], 'Found: 0'],
    ['an unknown fragment', ['the sign', 'x', 1, 'sops/refer'], 'Did you mean "sops/reefer"'],
    ['an edit that breaks the YAML', ['Keep the', 'Note: keep the', 1, REEFER], 'would not load'],
    ['an edit that expects nothing', ['the sign', 'x', 0], UsageError],
  ])('writes nothing for %s', async (_, args, complaint) => {
    enterProject();
    const texts = () => [REEFER, 'shared/prompts/stages/new.yaml'].map(read);
    const before = texts();
    await expect(edit(...args)).rejects.toThrow(complaint);
    expect(texts()).toEqual(before);
  });

  it('matches across Windows line ends, and keeps them', async () => {
    enterProject({ 'sops/road': 'id: sops/road\r\ntext: |\r\n  One.\r\n  Two.\r\n' });
    await edit('One.\n  Two.', 'Two.\n  One.', 1);
    expect(read('shared/prompts/sops/road.yaml')).toBe('id: sops/road\r\ntext: |\r\n  Two.\r\n  One.\r\n');
  });

  it('says so when it reached only a comment', async () => {
    enterProject({ 'sops/road': '# Lorries\nid: sops/road' });
    await prompt('build');
    expect((await edit('Lorries', 'Trucks', 1)).err).toContain('only comments');
  });
});

describe('prompt release and diff', () => {
  it('adds a version for each change, and tells them apart by the text in git', async () => {
    enterProject();
    await prompt('release');
    await prompt('release');
    commit();
    await edit('the sign', 'the minus', 1);
    const change = 'changed fragment sops/reefer\n  - text: Keep the sign.\n  + text: Keep the minus.\n';
    expect((await prompt('diff')).out).toBe(change);
    await prompt('release');
    commit();
    await edit('Trucks', 'Lorries', 1);
    await prompt('release', '--patch');
    expect(versions()).toEqual(['1.0.0', '1.1.0', '1.1.1']);
    expect((await prompt('diff', '1.0.0', '1.1.0')).out).toBe(change);
    expect((await prompt('graph', '--check')).code).toBe(0);
    await expect(prompt('diff', '2.0.0')).rejects.toThrow('1.0.0, 1.1.0, 1.1.1');
  });

  it('refuses a lock entry that was changed or removed, even in a commit, until it is put back', async () => {
    enterProject();
    await prompt('release');
    commit();
    const lock = read(LOCK);
    await edit('the sign', 'the minus', 1);
    rmSync(LOCK);
    await expect(prompt('release')).rejects.toThrow('now gives none');
    writeFileSync(
      LOCK,
      JSON.stringify([{ version: '1.0.0', sha: JSON.parse(read('shared/prompts/prompt.content.json')).sha }]),
    );
    await prompt('build');
    commit();
    expect(await prompt('build', '--check')).toMatchObject({ code: 1, err: expect.stringContaining('never changes') });
    writeFileSync(LOCK, lock);
    await prompt('release');
    expect((await prompt('build', '--check')).code).toBe(0);
  });

  it('starts the numbering again after a commit that deletes the lock', async () => {
    enterProject();
    await prompt('release');
    commit();
    rmSync(LOCK);
    commit();
    await edit('the sign', 'the minus', 1);
    await prompt('release');
    commit();
    expect(versions()).toEqual(['1.0.0']);
    expect((await prompt('build', '--check')).code).toBe(0);
  });
});

describe('prompt explain', () => {
  it('says why each fragment fires, and marks the cache point', async () => {
    enterProject({
      'knowledge/long': { triggers_when: {}, text: 'a'.repeat(70) },
      'knowledge/more': { triggers_when: {}, text: 'b'.repeat(70) },
    });
    writeFileSync('mail.json', JSON.stringify({ subject: 'AW: Auftrag', body: 'KÜHLWARE \u202e' }));
    const { out } = await prompt('explain', 'mail.json');
    expect(out).toMatch(/stages\/known +sent: the message is a reply/);
    expect(out).toMatch(/sops\/road +sent: it comes with sops\/reefer/);
    expect(out).toMatch(/sops\/reefer +sent: the message mentions "kühl"\n/);
    expect(out).toMatch(/knowledge\/more +left out: the budget/);
    expect(out).toMatch(/You read freight mail.*CACHE POINT.*Keep the sign.*KÜHLWARE/s);
    expect(out).not.toContain('\u202e');
  });

  it("reads a case with its thread's earlier turns", async () => {
    enterProject();
    const turn = (id: string, day: number, body: string) => ({
      id,
      from: 'a@acme.example',
      thread_id: 't',
      received_at: `2027-03-0${day}T09:00:00Z`,
      body,
    });
    writeCase('second', turn('second', 2, 'Monday'), { earlier: [turn('first', 1, 'frozen peas')] });
    expect((await prompt('explain', 'shared/benchmark/cases/tuning/second.json')).out).toMatch(
      /answers a message.*frozen peas.*Monday/s,
    );
  });

  it('shows the fragments that a stored result was made with, as they were', async () => {
    enterProject();
    await prompt('build');
    commit();
    const { sha, fragments } = JSON.parse(read('shared/prompts/prompt.content.json'));
    writeFileSync(
      'result.json',
      JSON.stringify({ provenance: { prompt_version: '1.0.0', prompt_sha: sha, fragments } }),
    );
    await edit('the sign', 'the minus', 1);
    const { out } = await prompt('explain', 'result.json');
    expect(out).toMatch(/sops\/road +\w{12} {2}the same today\n +sops\/reefer +\w{12} {2}changed since/);
    expect(out).toContain('Keep the sign.');
  });

  it('gives the reason for a file that holds no message', async () => {
    enterProject();
    writeFileSync('broken.json', '{"body": ');
    expect(await prompt('explain', 'broken.json')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/broken.json: .*JSON/),
    });
  });
});
