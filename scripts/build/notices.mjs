import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FILE_NAME = 'THIRD-PARTY-NOTICES.txt';
const PACKAGE_FOLDER = /^\0?(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;
const RULE = `\n\n${'='.repeat(80)}\n\n`;

function readPackage(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const textsOf = (pattern) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .sort()
      .map(read);
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const [text] = textsOf(/^(licen[cs]e|copying)/i);
  return { name, version, license, author: author?.name ?? author, text, notices: textsOf(/^notice/i) };
}

function describePackage({ name, version, license, author, text, notices }, all) {
  // Apache's text names no holder, so another package's copy serves one that ships none.
  const terms =
    text ?? all.find((other) => license === 'Apache-2.0' && other.license === license && other.text)?.text;
  if (!terms) throw new Error(`${name} is bundled, but has no licence text to ship with it.`);
  return [`${name} ${version} (${license})`, !text && `By ${author}`, ...notices, terms]
    .filter(Boolean)
    .join('\n\n');
}

/** `collect` goes in every build, and `write` in the last: it emits the licence of each package whose code was kept. */
export function noticePlugins() {
  const folders = new Set();
  const collect = {
    name: 'collect-packages',
    renderChunk(_code, { modules }) {
      for (const [id, { renderedLength }] of Object.entries(modules)) {
        const folder = renderedLength > 0 && PACKAGE_FOLDER.exec(id)?.[1];
        if (folder) folders.add(folder);
      }
    },
  };
  const write = {
    name: 'write-notices',
    generateBundle() {
      const packages = [...folders].sort().map(readPackage);
      const sections = [
        `walker-preview\n\n${readFileSync('LICENSE', 'utf8').trim()}`,
        'It includes parts of the packages below. Their code is minified, and what is not used is cut.',
        ...packages.map((one) => describePackage(one, packages)),
      ];
      this.emitFile({ type: 'asset', fileName: FILE_NAME, source: `${sections.join(RULE)}\n` });
    },
  };
  return { collect, write };
}
