/** The part of JSON Schema that zod writes for a tool. */
export interface Schema {
  type?: string;
  enum?: unknown[];
  pattern?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
}

const UNSAFE = String.raw`"\\\x00-\x1f`;
const RULES = String.raw`char ::= [^${UNSAFE}] | "\\" ["\\nt]
comma ::= "," " "?
colon ::= ":" " "?`;

/** A llama.cpp grammar (GBNF) of the JSON that meets a schema, with its properties in the schema's order. */
export function grammarOf(schema: Schema): string {
  return `root ::= ${ruleFor(schema)}\n${RULES}\n`;
}

const literal = (text: string): string => JSON.stringify(text);
const json = (value: unknown): string => literal(JSON.stringify(value));
const QUOTE = literal('"');

function ruleFor(schema: Schema): string {
  const { type, pattern, items, prefixItems } = schema;
  if (schema.enum) return `(${schema.enum.map(json).join(' | ')})`;
  if (type === 'boolean') return '("true" | "false")';
  if (type === 'string') return `${QUOTE} ${pattern ? `(${patternRule(pattern)})` : 'char*'} ${QUOTE}`;
  if (type === 'object') return `"{" ${propertiesRule(schema)} "}"`;
  if (prefixItems) return `"[" ${tupleRule(prefixItems, schema.minItems ?? 0)} "]"`;
  if (items) return `"[" (${ruleFor(items)} (comma ${ruleFor(items)})*)? "]"`;
  throw new Error(`There is no grammar for ${JSON.stringify(schema)}.`);
}

/** A comma follows each property before the first required one, and precedes each after it. */
function propertiesRule({ properties = {}, required = [] }: Schema): string {
  const entries = Object.entries(properties);
  const pivot = entries.findIndex(([name]) => required.includes(name));
  if (pivot < 0) throw new Error('There is no grammar for an object without a required property.');
  const rules = entries.map(([name, schema], at) => {
    const rule = `${at > pivot ? 'comma' : ''} ${json(name)} colon ${ruleFor(schema)} ${at < pivot ? 'comma' : ''}`;
    return required.includes(name) ? rule : `(${rule})?`;
  });
  return rules.join(' ');
}

function tupleRule(columns: Schema[], minItems: number): string {
  return columns.reduceRight((rest, column, at) => {
    const rule = `${at > 0 ? 'comma' : ''} ${ruleFor(column)} ${rest}`;
    return at < minItems ? rule : `(${rule})?`;
  }, '');
}

const REGEX_TOKEN = /\\.|\[[^\]]+\]|\{\d+(?:,\d*)?\}|\(\?:?|./g;

/** GBNF has the operators of a regular expression, so only the atoms need translating. */
function patternRule(pattern: string): string {
  const body = /^\^(.*)\$$/.exec(pattern)?.[1];
  if (body === undefined) throw new Error(`There is no grammar for ${pattern}, which is not anchored.`);
  const rules = (body.match(REGEX_TOKEN) ?? []).map((token) => {
    if (token === '(?:') return '(';
    if (token === '.') return `[^${UNSAFE}]`;
    if (token === '\\d') return '[0-9]';
    if (/\\[\w"\\]|^\(\?|^["^$]$/.test(token)) throw new Error(`There is no grammar for ${token} in ${pattern}.`);
    if (token.startsWith('[^')) return `[^${UNSAFE}${token.slice(2)}`;
    return /^[()|?*+[{]/.test(token) ? token : literal(token.slice(-1));
  });
  return rules.join(' ');
}
