// Where a resource pack or a mod keeps the files of a model.

/** The folders of a pack that a model needs, and which of their files. */
export const PACK_FOLDERS = new Map([
  ...['models', 'entity', 'animations', 'animation_controllers', 'render_controllers'].map(
    (folder) => [folder, /\.json$/i] as const,
  ),
  ['textures', /\.(png|tga)$/i],
]);

export interface PackLayout {
  /** From the model's folder, the way up to its pack, then to its mod's `assets/<name>`. Empty for a loose model. */
  roots: string[];
  /** The folders between `models` or `geo` and the model, with a closing slash. A mod repeats them for its other files. */
  within: string;
  /** Whether it is laid out as a mod, which has no entity files. */
  isMod: boolean;
}

/** How many folders may lie between a model and `models`, or between that and a mod's assets. */
const DEEPEST = 4;

/** `path` is the model's, with forward slashes. */
export function layoutOf(path: string): PackLayout {
  const above = path.split('/').slice(0, -1).reverse();
  const depth = above.slice(0, DEEPEST + 1).findIndex((folder) => /^(models|geo)$/i.test(folder));
  if (depth < 0) return { roots: [], within: '', isMod: false };
  const toAssets = above.slice(0, depth + DEEPEST + 1).indexOf('assets', depth + 2);
  const climbs = toAssets < 0 ? [depth + 1] : [depth + 1, toAssets - 1];
  return {
    roots: [...new Set(climbs)].map((steps) => '../'.repeat(steps)),
    within: above.slice(0, depth).reduce((inner, folder) => `${folder}/${inner}`, ''),
    isMod: above[depth] === 'geo' || above[depth + 1] === 'geckolib',
  };
}

/** A file's name in lower case, without its folder or the endings that say what kind of file it is. */
export function stemOf(path: string): string {
  return nameOf(path).toLowerCase();
}

/** The same, as it is spelled. */
export function nameOf(path: string): string {
  return path
    .slice(path.lastIndexOf('/') + 1)
    .replace(
      /(_animations?|\.(geo(metry)?|model|(client_)?entity|anim(ations?)?|\w+_controllers?|[ar]c|rp))*\.(json|png|tga)(\.gz)?$/i,
      '',
    );
}
