import { join } from 'node:path';
import { AssetHashType, type CfnResource, DockerImage, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, type FunctionOptions, Function as Lambda, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import { sha } from '../../shared/pipeline/hash.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { bundle, type FunctionName } from './bundle.ts';
import { allow } from './grants.ts';
import { invokingModel } from './model.ts';
import type { Checked } from './settings.ts';

/** What the two functions have in common. */
export interface Common {
  settings: Checked;
  promptSource: string;
  /** What `readSettings` reads. */
  variables: Record<string, string>;
}

/** A function that may call the model and write its own log, and nothing else yet. */
export function modelFunction(scope: Construct, name: FunctionName, common: Common, options: FunctionOptions): Lambda {
  const { settings, promptSource, variables } = common;
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  const logGroup = new LogGroup(scope, 'Log', { retention: settings.logDays, removalPolicy: RemovalPolicy.DESTROY });
  logGroup.grantWrite(role);

  const lambda = new Lambda(scope, 'Function', {
    ...options,
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    handler: 'index.handler',
    code: codeOf(name, promptSource),
    environment: { ...variables, ...options.environment },
    role,
    logGroup,
  });
  for (const permission of invokingModel(Stack.of(scope), variables.MODEL_ID)) allow(lambda, permission);
  Validations.of(lambda).acknowledge({
    id: 'AwsSolutions-L1',
    reason: 'The runtime is pinned, so that it changes only with a release.',
  });
  // CDK makes a function depend on its role twice over, which cfn-lint would remark on.
  (lambda.node.defaultChild as CfnResource).addMetadata('cfn-lint', { config: { ignore_checks: ['W3005'] } });
  return lambda;
}

function codeOf(name: FunctionName, promptSource: string): Code {
  return Code.fromAsset(join(PACKAGE_ROOT, 'functions', name), {
    assetHashType: AssetHashType.OUTPUT,
    bundling: {
      // Docker never runs, but CDK wants an image. It bundles once for all stacks that have the same options.
      image: DockerImage.fromRegistry('unused'),
      environment: { PROMPT: sha(promptSource) },
      local: {
        tryBundle(outdir) {
          bundle(name, promptSource, outdir);
          return true;
        },
      },
    },
  });
}
