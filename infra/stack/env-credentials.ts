// In a bundle this stands in for the SDK's chains of credentials and tokens: Lambda passes credentials as variables.
export { fromEnv as defaultProvider } from '@aws-sdk/credential-provider-env';

const noToken = () => () => Promise.reject(new Error('The functions sign their calls, and take no Bedrock API key.'));

export { noToken as fromEnvSigningName, noToken as nodeProvider };
