import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readHtml } from '../../../shared/reading/html.ts';
import { eml, mailOf, textsOf } from './support.ts';

const htmlToText = (html) => readHtml(html).text;

describe('HTML', () => {
  it.each([
    'display:none',
    'DISPLAY : /* x */ NONE !important',
    'visibility:hidden',
    'opacity:0',
    'font-size:0',
    'font:1px Arial',
    'color:#FFF',
    'color:rgb(254,254,254)',
    'color:transparent',
    'color:navy;background:#000080',
    'color:white;background:#fff none repeat',
    'max-height:0;overflow:hidden',
    'position:absolute;left:-9999px',
    'mso-hide:all',
    'text-decoration:line-through',
  ])('leaves out text with %s, inline or from a sheet', (style) => {
    expect(htmlToText(`<p>12<span style="${style}"><b>99</b></span></p>`)).toBe('12');
    expect(
      htmlToText(
        `<style><!-- a{content:"}"} @media screen{p>.x,i{${style}}} --></style><p>12<span class=x>99</span></p>`,
      ),
    ).toBe('12');
  });

  it.each([
    ['<s>10</s> 12 pallets<!-- 9 --><script>8</script>', '12 pallets'],
    ['<table><tr><td bgcolor=navy><font color=white>Köln</font></td></tr></table>', 'Köln'],
    ['<p style="color:#fff;background:#fff url(a.png)">Köln</p>', 'Köln'],
    ['<div style="font-size:0"><span style="font-size:12px">Köln</span></div>', 'Köln'],
    ['<style>@media (max-width:600px){p{display:none}}</style><p>Köln</p>', 'Köln'],
    ['<table><tr><td rowspan=2>Köln<td>12<tr><td>8</table>', 'Köln\t12\nKöln\t8'],
    ['<table><tr><td colspan=2>Sum<td>20</table>', 'Sum\t\t20'],
    ['OK<blockquote>950 &euro;<br>all in</blockquote>', 'OK\n\n> 950 €\n> all in'],
    ['8<sup>30</sup>', '8 30'],
  ])('reads %s as a person sees it', (html, text) => {
    expect(htmlToText(html)).toBe(text);
  });

  it('keeps the rows and columns of any table', () => {
    const table = fc.array(fc.array(fc.nat(), { minLength: 1 }), { minLength: 1 });
    const keeps = fc.property(table, (rows) => {
      const html = rows.map((row) => `<tr>\n${row.map((cell) => `<td><p>${cell}</p></td>\n`).join('')}</tr>`).join('');
      expect(htmlToText(`<table>${html}</table>`)).toBe(rows.map((row) => row.join('\t')).join('\n'));
    });
    fc.assert(keeps, { seed: 1 });
  });

  it('wins over the plain copy, which a reader does not see', async () => {
    expect(textsOf(await mailOf(eml({ text: 'view in HTML', html: '<p>12 pallets</p>' }))).body).toBe('12 pallets');
    expect(textsOf(await mailOf(eml({ text: 'Book it', html: '<p hidden>Book it</p>' }))).body).toBeUndefined();
  });
});
