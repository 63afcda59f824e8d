/** The background and the text of each theme. */
export const THEME_COLORS = {
  light: { paper: '#f7f8fa', ink: '#1b2130' },
  dark: { paper: '#171a21', ink: '#eef1f6' },
};

/** Luma, from 0 to 1, above which text counts as light. */
const LIGHT = 0.55;
/** The same grey in the other forms that a computed colour can take, whose first number is its lightness. */
const LIGHT_AS: Record<string, number> = { lab: 58, lch: 58, oklab: 0.64, oklch: 0.64 };

/** Light text means a dark page. This works whether or not the page declares a `color-scheme`. */
export function themeOf(computedColor: string): 'light' | 'dark' {
  const [form, ...words] = computedColor.split(/[(), ]+/);
  const [first, second, third] = words.slice(form === 'color' ? 1 : 0).map((word) => Number(word) || 0);
  const luma = (0.3 * first + 0.59 * second + 0.11 * third) / (form === 'color' ? 1 : 255);
  return (form in LIGHT_AS ? first > LIGHT_AS[form] : luma > LIGHT) ? 'dark' : 'light';
}
