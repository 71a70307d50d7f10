import { crc32, deflateSync } from 'node:zlib';
import { CFB } from '@e965/xlsx';
import { read } from '../../../shared/reading/read.ts';
import { unwrap } from '../../../shared/reading/unwrap.ts';

export const ENQUEUED = '2027-01-04T10:00:00.000Z';

/** A bucket named `mail`. A file is found under `key` or `key@version`, and the newest version is `v2`. */
export function objectsOf(files = {}) {
  return {
    pin: async (ref) => (files[`${ref.key}@v2`] ? { ...ref, versionId: 'v2' } : ref),
    async read({ bucket, key, versionId }) {
      const found = bucket === 'mail' && files[versionId ? `${key}@${versionId}` : key];
      return found ? Buffer.from(found) : { why: 'there is no such object in S3' };
    },
  };
}

export async function mailsOf(body, { name, files } = {}) {
  const objects = objectsOf(files);
  const items = await unwrap(
    typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    objects,
    name,
  );
  // An arrival is stored as JSON before it is read.
  return Promise.all(
    items.map((item) => (item.arrival ? read(JSON.parse(JSON.stringify(item.arrival)), ENQUEUED, objects) : item)),
  );
}

export const mailOf = async (body, options?) => (await mailsOf(body, options))[0];

export const textsOf = (mail) => Object.fromEntries(mail.parts.map(({ name, text }) => [name, text.trim()]));

export const attached = (files) =>
  mailOf({
    attachments: Object.entries(files).map(([name, bytes]) => ({
      name,
      base64: Buffer.from(bytes).toString('base64'),
    })),
  });

export function eml({ headers = [], text, html, files = {} }) {
  const part = (type, content, ...more) => [
    '--=_b',
    `Content-Type: ${type}`,
    'Content-Transfer-Encoding: base64',
    ...more,
    '',
    Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n'),
  ];
  const lines = [
    ...headers,
    'From: Anna Berg <anna@nordholz.example>',
    'Subject: Order 88213',
    'Date: Mon, 4 Jan 2027 00:30:00 +0100',
    'MIME-Version: 1.0',
    `Content-Type: multipart/${text && html ? 'alternative' : 'mixed'}; boundary="=_b"`,
    '',
    ...(text ? part('text/plain; charset=utf-8', text) : []),
    ...(html ? part('text/html; charset=utf-8', html) : []),
    ...Object.entries(files).flatMap(([name, bytes]) =>
      part(`application/octet-stream; name="${name}"`, bytes, `Content-ID: <${name}>`),
    ),
    '--=_b--',
  ];
  return Buffer.from(lines.join('\r\n'));
}

export function uint32(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}

export function png(width, height) {
  const chunk = (type, data) => {
    const named = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([uint32(data.length).reverse(), named, uint32(crc32(named)).reverse()]);
  };
  const header = Buffer.concat([uint32(height, width).reverse(), Buffer.of(1, 0, 0, 0, 0)]);
  const pixels = deflateSync(Buffer.alloc((Math.ceil(width / 8) + 1) * height));
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', pixels),
    chunk('IEND', Buffer.of()),
  ]);
}

/** An Outlook file from its properties: a string is Unicode, and bytes are binary. */
export function msg(properties, files = {}) {
  const container = CFB.utils.cfb_new();
  const add = (folder, fields) => {
    CFB.utils.cfb_add(container, `${folder}/__properties_version1.0`, Buffer.alloc(32));
    for (const [id, value] of Object.entries(fields)) {
      const [type, bytes] = typeof value === 'string' ? ['001F', Buffer.from(value, 'utf16le')] : ['0102', value];
      CFB.utils.cfb_add(container, `${folder}/__substg1.0_${id}${type}`, bytes);
    }
  };
  add('', properties);
  for (const [index, [name, content]] of Object.entries(files).entries()) {
    add(`/__attach_version1.0_#0000000${index}`, { 3707: name, 3701: Buffer.from(content) });
  }
  return Buffer.from(CFB.write(container, { type: 'buffer' }));
}

/** Outlook's container for RTF, in its uncompressed form. */
export function packedRtf(rtf) {
  return Buffer.concat([
    uint32(rtf.length + 12, rtf.length),
    Buffer.from('MELA'),
    uint32(0),
    Buffer.from(rtf, 'latin1'),
  ]);
}

/** A winmail.dat from the tagged properties of its message and of each file. */
export function winmail(properties, ...files) {
  const record = (level, id, data) =>
    Buffer.concat([Buffer.of(level), uint32(0x60000 + id, data.length), data, Buffer.of(0, 0)]);
  const list = (fields) =>
    Buffer.concat([
      uint32(fields.length),
      ...fields.flatMap(([tag, value]) => {
        const bytes = typeof value === 'string' ? Buffer.from(`${value}\0`, 'utf16le') : value;
        return [uint32(tag, 1, bytes.length), bytes, Buffer.alloc(-bytes.length & 3)];
      }),
    ]);
  return Buffer.concat([
    uint32(0x223e9f78),
    Buffer.of(1, 0),
    record(1, 0x9003, list(properties)),
    ...files.flatMap(({ content, fields }) => [
      record(2, 0x9002, Buffer.alloc(14)),
      record(2, 0x8010, Buffer.from('SHORT~1.TXT\0')),
      record(2, 0x800f, Buffer.from(content ?? '')),
      record(2, 0x9005, list(fields)),
    ]),
  ]);
}

/** CMS around some content, with no signer. Type 2 is signed data, and 3 is encrypted. */
export function p7m(content, type = 2) {
  const node = (tag, ...children) => {
    const inner = Buffer.concat(children);
    return Buffer.concat([Buffer.of(tag, 0x82, inner.length >> 8, inner.length & 255), inner]);
  };
  const oid = (last) => Buffer.from(`06092a864886f70d01070${last}`, 'hex');
  const encapsulated = node(0x30, oid(1), node(0xa0, node(4, Buffer.from(content))));
  return node(0x30, oid(type), node(0xa0, node(0x30, Buffer.of(2, 1, 1), node(0x31), encapsulated, node(0x31))));
}
