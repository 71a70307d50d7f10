import { ancestorsOf, kindOf } from '../../../shared/domain/fragments.ts';
import { type Fragment, STAGES } from '../../../shared/domain/prompt.ts';
import { canBothMatch, type Graph } from '../graph.ts';
import type { Flaw } from './rule.ts';

const stagesOf = ({ fragments }: Graph): Fragment[] =>
  fragments.filter((fragment) => kindOf(fragment) === 'stages' && fragment.triggers_when);

export function* overlappingStages(graph: Graph): Iterable<Flaw> {
  const stages = stagesOf(graph);
  for (const [i, stage] of stages.entries()) {
    const ancestors = ancestorsOf(stage, graph.byId);
    const other = stages
      .slice(0, i)
      .find((earlier) =>
        ancestors.includes(earlier)
          ? canBothMatch(stage.triggers_when ?? {}, earlier.triggers_when ?? {})
          : graph.canFireTogether(stage, earlier),
      );
    if (!other) continue;
    yield {
      rule: 'stage-overlap',
      at: [stage, 'triggers_when'],
      problem: `One message can fire both this stage and ${other.id}.`,
      mend: 'List each stage under only one of them, and let no other kind of fragment extend or require a stage.',
    };
  }
}

export function* missingStages(graph: Graph): Iterable<Flaw> {
  const stages = stagesOf(graph);
  for (const name of STAGES) {
    const partly = stages.filter(({ triggers_when }) => triggers_when?.stage?.includes(name) ?? true);
    if (partly.some(({ triggers_when = {} }) => Object.keys(triggers_when).every((key) => key === 'stage'))) continue;
    yield {
      rule: 'stage-gap',
      at: [partly[0] ?? stages[0], 'triggers_when'],
      problem: `A message at the stage "${name}" can be left with no fragment from stages/.`,
      mend: `Give one of them "${name}" under triggers_when.stage, with no other condition.`,
    };
  }
}
