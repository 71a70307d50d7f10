import { join } from 'node:path';

// biome-ignore lint/suspicious/noExplicitAny: each type of resource has properties of its own
type Properties = Record<string, any>;
type FunctionName = 'Extractor' | 'Benchmark';

export interface Template {
  Resources: Record<string, { Type: string; Properties?: Properties }>;
}

/** A stack as synth wrote it. */
export interface Synthesized {
  template: Template;
  /** The resources of a type whose logical id holds `name`, each as its properties with its `id`. */
  all(type: string, name?: string): Properties[];
  one(type: string, name?: string): Properties;
  bundleOf(name: FunctionName): string;
  /** Without those that only a deploy can fill in. */
  variablesOf(name: FunctionName): Record<string, string>;
}

export function partsOf(template: Template, folder = ''): Synthesized {
  const all = (type: string, name = ''): Properties[] =>
    Object.entries(template.Resources)
      .filter(([id, { Type }]) => Type === `AWS::${type}` && id.includes(name))
      .map(([id, { Properties }]) => ({ id, ...Properties }));
  const one = (type: string, name?: string) => all(type, name)[0] as Properties;
  return {
    template,
    all,
    one,
    bundleOf: (name) => join(folder, `asset.${one('Lambda::Function', name).Code.S3Key.replace('.zip', '')}`),
    variablesOf(name) {
      const variables = Object.entries<string>(one('Lambda::Function', name).Environment.Variables);
      return Object.fromEntries(variables.filter(([, value]) => typeof value === 'string'));
    },
  };
}
