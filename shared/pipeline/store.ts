/** All state. Nothing is ever overwritten, so whoever writes a key first has decided it. */
export interface Store {
  get(key: string): Promise<string | undefined>;
  /** Whether this call wrote it. */
  putIfAbsent(key: string, value: string): Promise<boolean>;
  /** Every key below a folder such as `results/`, sorted. */
  list(folder: string): Promise<string[]>;
}

export function memoryStore(): Store {
  const values = new Map<string, string>();
  const folders = new Map<string, string[]>();
  return {
    get: async (key) => values.get(key),
    async putIfAbsent(key, value) {
      if (values.has(key)) return false;
      values.set(key, value);
      for (const { index } of key.matchAll(/\//g)) {
        const folder = key.slice(0, index + 1);
        if (!folders.has(folder)) folders.set(folder, []);
        folders.get(folder)?.push(key);
      }
      return true;
    },
    list: async (folder) => (folders.get(folder) ?? []).toSorted(),
  };
}

export async function getJson<T>(store: Store, key: string): Promise<T | undefined> {
  const text = await store.get(key);
  return text === undefined ? undefined : JSON.parse(text);
}

/** Writes one line of JSON unless the key is taken, and gives whichever value stands. */
export async function putOnce<T>(store: Store, key: string, value: T): Promise<{ value: T; written: boolean }> {
  if (await store.putIfAbsent(key, `${JSON.stringify(value)}\n`)) return { value, written: true };
  const first = await getJson<T>(store, key);
  if (first === undefined) throw new Error(`${key} was deleted while it was being read`);
  return { value: first, written: false };
}
