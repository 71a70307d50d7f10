// A few words of the trade, in the commonest languages. They only ever speak against an answer, or for a minus sign:
// where none is known, the model's reading stands.
import { wordsOf } from '../fold.ts';

/** Each is the start of a folded word, or with a space after it a whole one. Chinese and Japanese ones stand anywhere. */
const CUES = {
  loading:
    'pick|collect|load|shipper|origin|abhol|abnahme|lade|belad|enlev|charg|recog|carga|carico|ritiro|laad|ophal|zal|naklad|carreg|coleta|recolha|yukle|incarc|lastn|pakrov|felrak|погруз|загруз|заванта|装货|提货|集荷|積込',
  unloading:
    'deliver|drop|unload|consignee|destina|entlad|ablad|anlief|liefer|zustell|livr|decharg|entrega|descar|scarico|consegna|loss|losad|aflever|rozl|dostaw|vyklad|bosalt|iskrov|lerak|выгруз|разгруз|розванта|卸货|送货|納品',
  sameDay:
    'same |gleich|selb|meme |mismo |stess|dezelfde |zelfde |sam |same|samma |mesmo |tentyz |stejn|ayni |aceeasi |نفس|当天|当日|同日',
  nextDay:
    'next |following |nachst|folge|darauf|lendemain|suivant|siguiente|successiv|volgend|nastepn|nazajutrz|seguinte|nasledujic|dalsi |ertesi |urmato|التالي|次日|第二天|翌',
  minus: 'minus |negative |moins |menos |meno |eksi |минус |мінус |零下|マイナス',
  belowZero:
    'negativ|below zero|unter null|sous zero|bajo cero|sotto zero|onder nul|ponizej zera|abaixo de zero|pod nulou|تحت الصفر|零下',
  correction:
    'sorry|correction|i mean|make that|actually|rather|nein |korrektur|doch |pardon|plutot|perdon|digo |mejor |scusa|anzi |correzione|correctie|przepraszam|korekta|poprawka|desculp|alias |oprava|degil ',
  denial:
    'not |instead of |nicht |statt |anstatt |pas |au lieu de |en vez de |non |invece di |niet |zamiast |nao |misto |не |مش ',
};

export type Cue = keyof typeof CUES;

const patterns = new Map<string, RegExp>();

/** Whether a text holds such a word: anywhere, first, or last. */
export function says(text: string, cue: Cue, where: 'within' | 'first' | 'last' = 'within'): boolean {
  const key = `${cue} ${where}`;
  if (!patterns.has(key)) {
    const edge = '(?: |(?=[\\p{sc=Han}\\p{sc=Kana}]))';
    const [lead, tail] = { within: [edge, ''], first: ['^[ \\d]*', ''], last: [edge, '\\S* ?$'] }[where];
    patterns.set(key, new RegExp(`${lead}(?:${CUES[cue].normalize('NFKD')})${tail}`, 'u'));
  }
  return Boolean(patterns.get(key)?.test(` ${wordsOf(text).join(' ')} `));
}
