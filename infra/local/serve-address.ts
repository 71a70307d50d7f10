export const DEFAULT_PORT = 4577;

/** Where `serve` leaves what a stack would give as its outputs. */
export const LOCAL_OUTPUTS = { bucket: 'local-stack', key: 'outputs.json' };

/** What `--env` takes for the services on a port. */
export const localNameOf = (port: number): string => (port === DEFAULT_PORT ? 'local' : `local:${port}`);

export function localPortOf(environment: string): number | undefined {
  const [isLocal, port = DEFAULT_PORT] = /^local(?::(\d{1,5}))?$/.exec(environment) ?? [];
  return isLocal ? Number(port) : undefined;
}

/** How long one message may take locally, where the model may run on a laptop's processor. */
export const LOCAL_PATIENCE_SECONDS = 3600;
