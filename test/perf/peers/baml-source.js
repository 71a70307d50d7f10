const RESERVED = ['class'];

/** A BAML project that asks for the same JSON Schema as the other peers. */
export function bamlSource(schema, version) {
  const classes = [];

  function typeOf(node, name) {
    if (node.enum) return `(${node.enum.map((word) => `"${word}"`).join(' | ')})`;
    if (node.type === 'array') return `${typeOf(node.items, name)}[]`;
    if (node.type !== 'object') return { string: 'string', number: 'float', boolean: 'bool' }[node.type];
    const fields = Object.entries(node.properties).map(([key, value]) => {
      const type = typeOf(value, `${name}_${key}`) + (node.required?.includes(key) ? '' : '?');
      return RESERVED.includes(key) ? `${key}_ ${type} @alias("${key}")` : `${key} ${type}`;
    });
    classes.push(`class ${name} {\n${fields.join('\n')}\n}`);
    return name;
  }

  return `
generator client {
  output_type "typescript"
  output_dir ".."
  version "${version}"
}
client<llm> Model {
  provider aws-bedrock
  options {
    model env.MODEL_ID
    region env.AWS_REGION
    endpoint_url env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME
    access_key_id env.AWS_ACCESS_KEY_ID
    secret_access_key env.AWS_SECRET_ACCESS_KEY
  }
}
function Read(rules: string, text: string) -> ${typeOf(schema, 'Answer')} {
  client Model
  prompt #"{{ _.role("system") }}{{ rules }} {{ ctx.output_format }}{{ _.role("user") }}{{ text }}"#
}
${classes.join('\n')}
`;
}
