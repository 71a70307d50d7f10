import { ModelFault } from '../../../shared/aws/bedrock-faults.ts';
import { localPortOf } from '../../local/serve-address.ts';

const SIGN_IN = 'Sign in, for instance with `aws sso login`, and set AWS_PROFILE.';

/** An error of AWS or of the network as a sentence, with its mend. */
export function inPlainWords(error: unknown, environment = ''): string {
  if (error instanceof ModelFault) return `${error.message} (${error.detail()})`;
  const { name, message, code = '' } = error as NodeJS.ErrnoException;
  if (name === 'CredentialsProviderError') return `No AWS credentials were found. ${SIGN_IN}`;
  if (/ExpiredToken|InvalidClientTokenId|InvalidAccessKeyId|UnrecognizedClient|SignatureDoesNotMatch/.test(name)) {
    return `AWS refused your credentials (${name}). ${SIGN_IN}`;
  }
  if (/AccessDenied|AuthorizationError/.test(name)) {
    return `Your role may not do this. Use one that may, or add the permission that AWS names: ${message}`;
  }
  if (message === 'Region is missing') return `Set AWS_REGION to the Region in which ${environment} is deployed.`;
  if (/NoSuchBucket|QueueDoesNotExist/.test(name)) {
    return `The stack names a bucket or queue that is gone (${name}). Look for drift in CloudFormation.`;
  }
  if (name === 'TimeoutError' || /^E(CONN|NOTFOUND|AI_AGAIN|HOST|NET|TIMEDOUT)/.test(code)) {
    return localPortOf(environment) === undefined
      ? `AWS could not be reached (${code || name}). Check the network and AWS_ENDPOINT_URL, then try again.`
      : 'The local services have stopped. Start them with: freight-intake serve';
  }
  return message;
}
