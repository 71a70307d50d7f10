import { getEncoding } from 'js-tiktoken';

export const TOKENIZER = 'o200k_base';
const encoding = getEncoding(TOKENIZER);

export const tokensOf = (text) => encoding.encode(text, [], []).length;
