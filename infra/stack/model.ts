import { type Stack, Token } from 'aws-cdk-lib';
import { DEFAULT_MODEL, isLocal, splitModelId, traitsOf } from '../../shared/aws/models.ts';
import { geographyOf } from '../../shared/aws/settings.ts';
import type { Permission } from './grants.ts';
import { type Checked, SettingsError } from './settings.ts';

/** Nothing if the stack's Region is open and no model is set: the functions then take their Region's default. */
export function modelIdOf({ environment, model }: Checked, region: string): string | undefined {
  if (model && isLocal(model)) throw new SettingsError(environment, ['model must be on Bedrock, not local.']);
  if (Token.isUnresolved(region)) return model;
  const geography = geographyOf(region);
  if (!model && geography) return `${geography}.${DEFAULT_MODEL}`;
  const fault = model
    ? whyUncallable(model, region)
    : `model must be set, as no profile of the default model keeps mail near ${region}. ` +
      `'global.${DEFAULT_MODEL}' may process it anywhere in the world.`;
  if (fault) throw new SettingsError(environment, [fault]);
  return model;
}

function whyUncallable(modelId: string, region: string): string | undefined {
  const { profile, model } = splitModelId(modelId);
  const geography = geographyOf(region);
  const example = `'${geography ?? 'global'}.${model}'`;
  if (!profile) {
    return traitsOf(modelId).profiles.length > 0
      ? `model must be an inference profile, such as ${example}.`
      : undefined;
  }
  const isFar = geography && profile !== geography && profile !== 'global' && profile !== 'apac';
  return isFar ? `model '${modelId}' cannot be called from ${region}. Try ${example}.` : undefined;
}

export function invokingModel({ partition, region, account }: Stack, modelId = `*.${DEFAULT_MODEL}`): Permission[] {
  const actions = ['bedrock:InvokeModel'];
  const arn = (where: string, resource: string) => `arn:${partition}:bedrock:${where}:${resource}`;
  const { profile, model } = splitModelId(modelId.replace('*', 'global'));
  const isArn = modelId.startsWith('arn:');
  if (!profile && !isArn) return [{ actions, resources: [arn(`${region}:`, `foundation-model/${model}`)] }];
  const profileArn = isArn ? modelId : arn(`${region}:${account}`, `inference-profile/${modelId}`);
  return [
    { actions, resources: [profileArn], whyWildcard: "The stack's Region, and so the profile's prefix, is open." },
    {
      actions,
      // An application profile's ARN does not name its model.
      resources: [arn('*:', `foundation-model/${profile ? model : '*'}`)],
      conditions: { StringLike: { 'bedrock:InferenceProfileArn': profileArn } },
      whyWildcard: 'A profile routes to its model in several Regions. The condition allows only calls through it.',
    },
  ];
}
