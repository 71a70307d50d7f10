/** A picture as a document shows it, in points. */
export interface Placed {
  width: number;
  height: number;
  /** Where a letterhead would be. */
  atEdge: boolean;
}

/** The most characters that a stamp or a fax header has. A page with more has a text of its own. */
export const STAMP = 300;

/** A logo, a stamp, a signature, a line or a letterhead. Any other picture may show the order. */
export function isDecoration({ width, height, atEdge }: Placed): boolean {
  const isSmall = width <= 300 && width * height <= 240 * 180;
  return isSmall || width < 100 || height < 20 || (atEdge && height <= 150);
}
