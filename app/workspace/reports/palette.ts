/** The window's colour tokens, light then dark, for exports, which have no style sheet. A test keeps the two equal. */
export const PALETTE = {
  surface: ['#ffffff', '#131619'],
  'surface-sunken': ['#f1f3f4', '#1a1e22'],
  border: ['#e3e7e9', '#252a2f'],
  text: ['#182024', '#e4e8eb'],
  'text-faint': ['#5d6a71', '#909ba4'],
  accent: ['#08726d', '#43cfc0'],
  'accent-soft': ['#e4f4f2', '#142c2c'],
  danger: ['#bf2430', '#ff8589'],
  warning: ['#8d5700', '#eebb55'],
  'warning-soft': ['#fdf4df', '#2a2314'],
  'level-fatal': ['#a01d86', '#f28ddc'],
  'fill-none': ['#aab6bd', '#56616b'],
  'fill-info': ['#9dbad8', '#42648a'],
  'fill-warn': ['#f0b340', '#d9a036'],
  'fill-error': ['#e2474f', '#ec5d63'],
  'series-1': ['#08726d', '#43cfc0'],
  'series-2': ['#6650c9', '#ab9cf7'],
  'series-3': ['#ad4e0c', '#f5a163'],
  'series-4': ['#2465c0', '#7db3f7'],
  'series-5': ['#b02f72', '#f28cbd'],
  'series-6': ['#557010', '#aecb62'],
} as const;

export type Colour = keyof typeof PALETTE;

export const onPaper = (colour: Colour): string => PALETTE[colour][0];

const TOKENS = new Map(Object.entries(PALETTE).map(([name, [light]]): [string, string] => [light, `var(--${name})`]));

/** A picture that was drawn for paper, in the colours of whichever theme the page around it has. */
export function themed(svg: string): string {
  return svg.replace(/(?<= (?:fill|stroke)=")#\w+(?="[^<>]*>)/g, (colour) => TOKENS.get(colour) ?? colour);
}
