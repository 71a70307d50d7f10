import type { Source, Span } from './source.ts';

const CHAT =
  /^(?:\[(?=[^\]\n]{0,14}\d:\d\d)[\d./:, apm-]{4,28}\]|\d\d?[./]\d\d?[./]\d{2,4}, \d\d?:\d\d(?: [ap]m)? -)(?= [^:\n]{1,60}: )/gim;
const REPLY =
  /^[> ]*(?:On|Am|Le|El|Il giorno|Op|Em|Den|W dniu) [^\n]{6,50}?\d:\d\d(?=[^\n]{0,120}(?:wrote|schrieb|écrit|escribi|scritto|schreef|escreveu|skrev|pisze))/gm;

/** When a chat line or a quoted mail was written says nothing of the load. */
export const stampsIn = (source: Source): Span[] => [...source.matches(CHAT), ...source.matches(REPLY)];
