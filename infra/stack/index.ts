export { FreightIntake, type FreightIntakeProps } from './freight-intake.ts';
export type { Settings } from './settings.ts';
