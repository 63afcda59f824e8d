/** Characters of each part, so that the whole stays within the 255 bytes that file systems allow. */
const LONGEST = 36;

/** A file's name, less its ending, for a clip of the model at `source`: `fox-Walk`. */
export function fileStemOf(source: string, clip: string): string {
  const parts = [modelNameOf(source), clip.replace(/^animation\.[^.]+\./, '')].map((part) =>
    [...part.replace(/[^\p{L}\p{M}\p{N}_]+/gu, ' ').trim()].slice(0, LONGEST).join('').replaceAll(' ', '-'),
  );
  return parts.filter(Boolean).join('-') || 'walker';
}

function modelNameOf(source: string): string {
  if (/^(blob|data):/i.test(source)) return 'walker';
  const path = source.replace(/^builtin:|^(\w+:)?\/\/[^/]*|\?.*/gi, '');
  const [file = '', folder] = path.split('/').filter(Boolean).reverse();
  // Every rig has that file name, and is known by its folder.
  const name =
    /^rig\.json$/i.test(file) && folder ? folder : file.replace(/(\.rig|\.geo)?\.[^.]*?(\.gz)?$/i, '');
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
