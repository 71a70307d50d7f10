import { Stack } from 'aws-cdk-lib';
import { CfnNamedQuery, CfnWorkGroup } from 'aws-cdk-lib/aws-athena';
import { CfnDatabase, CfnTable } from 'aws-cdk-lib/aws-glue';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import type * as z from 'zod/mini';
import { FOLDERS } from '../../shared/pipeline/keys.ts';
import { JSON_SCHEMAS } from './json-schemas.ts';
import { stackNameOf } from './outputs.ts';

const LAST_MONTH = "dt >= CAST(current_date - INTERVAL '30' DAY AS varchar)";

const QUERIES = {
  'Holds by reason': `SELECT reason.code, count(DISTINCT result_id) AS holds
FROM results CROSS JOIN UNNEST(reasons) AS listed (reason)
WHERE action = 'hold' AND ${LAST_MONTH}
GROUP BY 1 ORDER BY 2 DESC`,
  'Cost by day': `SELECT dt, count(*) AS messages, round(sum(provenance.cost_usd), 4) AS usd,
  count_if(provenance.attempts > 0 AND provenance.cost_usd IS NULL) AS without_a_price
FROM results
WHERE ${LAST_MONTH}
GROUP BY 1 ORDER BY 1`,
  'Share booked by prompt': `SELECT provenance.prompt_sha, provenance.prompt_version, min(provenance.run_at) AS since,
  count(*) AS messages, round(100.0 * count_if(action = 'book') / count(*), 1) AS percent_booked
FROM results
WHERE ${LAST_MONTH}
GROUP BY 1, 2 ORDER BY 3`,
};

type Schema = z.core.JSONSchema.JSONSchema;

function columnsOf({ properties = {} }: Schema): { name: string; type: string }[] {
  return Object.entries(properties).map(([name, schema]) => ({ name, type: hiveType(schema as Schema) }));
}

function hiveType(schema: Schema): string {
  const { type, items, properties, additionalProperties } = schema;
  if (type === 'array') return `array<${hiveType(items as Schema)}>`;
  if (properties) return `struct<${columnsOf(schema).map(({ name, type }) => `${name}:${type}`)}>`;
  if (type === 'object') return `map<string,${hiveType(additionalProperties as Schema)}>`;
  if (type === 'number' || type === 'integer') return 'double';
  if (type === 'string' || type === 'boolean') return type;
  throw new Error(`Athena has no type for ${JSON.stringify(schema)}`);
}

/** A table over the results. Its partitions are projected from the date, so no crawler runs. */
export function athena(parent: Construct, bucket: IBucket, environment: string): void {
  const scope = new Construct(parent, 'Athena');
  const catalogId = Stack.of(scope).account;
  const name = stackNameOf(environment);
  const database = new CfnDatabase(scope, 'Database', {
    catalogId,
    databaseInput: { name: name.replaceAll('-', '_') },
  });
  new CfnTable(scope, 'Results', {
    catalogId,
    databaseName: database.ref,
    tableInput: {
      name: 'results',
      tableType: 'EXTERNAL_TABLE',
      partitionKeys: [{ name: 'dt', type: 'string' }],
      parameters: {
        classification: 'json',
        'projection.enabled': 'true',
        'projection.dt.type': 'date',
        'projection.dt.format': 'yyyy-MM-dd',
        'projection.dt.range': '2027-01-01,NOW',
      },
      storageDescriptor: {
        location: bucket.s3UrlForObject(FOLDERS.results),
        columns: columnsOf(JSON_SCHEMAS.result),
        inputFormat: 'org.apache.hadoop.mapred.TextInputFormat',
        outputFormat: 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat',
        serdeInfo: { serializationLibrary: 'org.apache.hive.hcatalog.data.JsonSerDe' },
      },
    },
  });
  const workGroup = new CfnWorkGroup(scope, 'WorkGroup', {
    name,
    recursiveDeleteOption: true,
    // Athena then keeps a query's rows for a day itself, and no copy of them piles up in a bucket.
    workGroupConfiguration: { managedQueryResultsConfiguration: { enabled: true } },
  });
  for (const [title, queryString] of Object.entries(QUERIES)) {
    new CfnNamedQuery(scope, title, { name: title, queryString, database: database.ref, workGroup: workGroup.ref });
  }
}
