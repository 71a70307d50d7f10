import { strFromU8, strToU8, type Unzipped } from 'fflate';
import mammoth from 'mammoth';
import { htmlToText } from '../html.ts';
import type { DocumentText } from './document.ts';
import { repack, unpack } from './office-zip.ts';
import { parsing } from './unreadable.ts';

const BODY = 'word/document.xml';
const relationsOf = (part: string): string => `${part.replace('word/', 'word/_rels/')}.rels`;

async function textOf(parts: Unzipped): Promise<string> {
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(repack(parts)) }, { convertImage });
  return htmlToText(value);
}

/** The library skips page headers and footers, so each is handed to it as a document of its own. */
function margins(parts: Unzipped, kind: 'header' | 'footer'): Unzipped[] {
  return Object.entries(parts)
    .filter(([name]) => name.startsWith(`word/${kind}`))
    .map(([name, bytes]) => {
      const xml = strFromU8(bytes)
        .replace(/<w:(?:hdr|ftr)\b([^<>]*?)\/>/, '<w:hdr$1></w:hdr>')
        .replace(/<w:(?:hdr|ftr)\b([^<>]*)>/, '<w:document$1><w:body>')
        .replace(/<\/w:(?:hdr|ftr)>/, '</w:body></w:document>');
      const relations = parts[relationsOf(name)];
      return { [BODY]: strToU8(xml), ...(relations && { [relationsOf(BODY)]: relations }) };
    });
}

export function readDocx(bytes: Uint8Array): Promise<DocumentText> {
  return parsing('Word document', async () => {
    const parts = unpack(bytes);
    const texts = await Promise.all([...margins(parts, 'header'), parts, ...margins(parts, 'footer')].map(textOf));
    return { text: [...new Set(texts)].filter(Boolean).join('\n\n') };
  });
}
