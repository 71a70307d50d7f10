import { App, Stack, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { PromptError } from '../prompt/finding.ts';
import { ENVIRONMENTS } from './environments.ts';
import { FreightIntake } from './freight-intake.ts';
import { stackNameOf } from './outputs.ts';
import { checkPlace, SettingsError } from './settings.ts';

try {
  const app = new App();
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  for (const [environment, { account, region, ...settings }] of Object.entries(ENVIRONMENTS)) {
    const stack = new Stack(app, environment, {
      stackName: stackNameOf(environment),
      description: `Reads freight mail and books it, holds it or marks it as no order (${environment})`,
      env: checkPlace(environment, { account, region }),
      terminationProtection: environment === 'prod',
    });
    new FreightIntake(stack, 'Intake', { environment, ...settings });
  }
} catch (error) {
  if (!(error instanceof SettingsError || error instanceof PromptError)) throw error;
  console.error(error.message);
  process.exit(1);
}
