const WIDTH = 32;
const FAVOURITES = '"}]ah';

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

// A value follows the number of its type.
const integer = (value: number) => [u32(4), u32(value)];
const string = (value: string) => [u32(8), text(value)];
const list = (type: number, items: Buffer[]) => [u32(9), u32(type), u64(items.length), ...items];

/**
 * A GGUF file of 100 KB that llama.cpp runs like any model. It reads nothing: its weights only rank the bytes, so that
 * it writes the shortest answer that a grammar allows. It tests the way to a model, never the reading.
 */
export function tinyModel(): Buffer {
  const bytes = Array.from({ length: 256 }, (_, byte) => ({
    token: `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
    type: 6,
    rank: [...FAVOURITES].reverse().indexOf(String.fromCharCode(byte)) + 1,
  }));
  const special = ['<unk>', '<s>', '</s>'].map((token) => ({ token, type: 3, rank: -1 }));
  const vocabulary = [...special, ...bytes, { token: '▁', type: 1, rank: -1 }];
  const metadata = Object.entries({
    'general.architecture': string('llama'),
    'llama.context_length': integer(32_768),
    'llama.embedding_length': integer(WIDTH),
    'llama.feed_forward_length': integer(WIDTH),
    'llama.block_count': integer(1),
    'llama.attention.head_count': integer(1),
    'llama.attention.layer_norm_rms_epsilon': [u32(6), f32([1e-5])],
    'tokenizer.ggml.model': string('llama'),
    'tokenizer.ggml.tokens': list(
      8,
      vocabulary.map(({ token }) => text(token)),
    ),
    'tokenizer.ggml.token_type': list(
      5,
      vocabulary.map(({ type }) => u32(type)),
    ),
  });

  const row = (value: number): number[] => Array(WIDTH).fill(value);
  const idle = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const tensors: [name: string, rows: number[][]][] = [
    ['token_embd', vocabulary.map(() => row(1))],
    ['output', vocabulary.map(({ rank }) => row(rank))],
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => [name, [row(1)]]),
    ...idle.map((name) => [`blk.0.${name}`, Array(WIDTH).fill(row(0))]),
  ];
  const data = tensors.map(([, rows]) => f32(rows.flat()));
  const head = Buffer.concat([
    ...[Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)],
    ...metadata.flatMap(([key, value]) => [text(key), ...value]),
    ...tensors.flatMap(([name, rows], at) => {
      const offset = Buffer.concat(data.slice(0, at)).length;
      return [text(`${name}.weight`), u32(2), u64(WIDTH), u64(rows.length), u32(0), u64(offset)];
    }),
  ]);
  return Buffer.concat([head, Buffer.alloc((32 - (head.length % 32)) % 32), ...data]);
}
