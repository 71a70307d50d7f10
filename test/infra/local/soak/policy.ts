const REGION = 'eu-central-1';
const ACCOUNT = '000000000000';
const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;

/** What a deploy would fill in, by a part of the logical id, with the names of the local services. */
const DEPLOYED = {
  'AWS::Partition': 'aws',
  'AWS::AccountId': ACCOUNT,
  StorageBucket: 'arn:aws:s3:::freight-intake',
  StorageQueue: arn('sqs', 'messages'),
  StorageDeadLetters: arn('sqs', 'dead-letters'),
  ExtractorFunction: arn('lambda', 'function:extractor'),
};

function resolved(value) {
  if (typeof value === 'string') return value;
  if (value['Fn::Join']) return value['Fn::Join'][1].map(resolved).join(value['Fn::Join'][0]);
  const id = value.Ref ?? value['Fn::GetAtt'][0];
  return Object.entries(DEPLOYED).find(([part]) => id.includes(part))?.[1] ?? id;
}

const isLike = (pattern, text) =>
  new RegExp(`^${pattern.replace(/[.+?^$()[\]{}|\\]/g, '\\$&').replaceAll('*', '.*')}$`).test(text);
const OPERATORS = { StringEquals: (wanted, given) => wanted === given, StringLike: isLike };

/** What IAM is asked for one call. A call through a profile needs its model too, in whichever Region it is routed to. */
function requestsOf({ service, resource, input }) {
  if (service === 's3') return [{ on: `arn:aws:s3:::${resource}` }];
  if (service === 'events') {
    return input.Entries.map(({ EventBusName, Source }) => ({
      on: arn(service, `event-bus/${EventBusName}`),
      'events:source': Source,
    }));
  }
  if (service !== 'bedrock') return [{ on: arn(service, service === 'lambda' ? `function:${resource}` : resource) }];
  const profile = arn(service, `inference-profile/${resource}`);
  const model = `arn:aws:bedrock:eu-west-3::foundation-model/${resource.replace(/^\w+\./, '')}`;
  return [{ on: profile }, { on: model, 'bedrock:InferenceProfileArn': profile }];
}

function covers({ Action, Resource, Condition = {} }, action, request) {
  const some = (patterns, test) => [patterns].flat().map(resolved).some(test);
  return (
    some(Action, (pattern) => isLike(pattern, action)) &&
    some(Resource, (pattern) => isLike(pattern, request.on)) &&
    Object.entries(Condition).every(([operator, wanted]) =>
      Object.entries(wanted).every(([key, values]) => some(values, (each) => OPERATORS[operator](each, request[key]))),
    )
  );
}

/** The calls that these statements do not allow. */
export function denied(calls, statements) {
  const isAllowed = (action, request) => {
    const effects = statements.filter((each) => covers(each, action, request)).map(({ Effect }) => Effect);
    return effects.includes('Allow') && !effects.includes('Deny');
  };
  return calls
    .filter((call) => !requestsOf(call).every((request) => isAllowed(call.action, request)))
    .map(({ action, resource }) => `${action} ${resource}`);
}
