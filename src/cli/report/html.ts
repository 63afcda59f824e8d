// Puts a listing, its files and the scripts that they need into one page.
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { JudgedVersion } from '../../review/judge.js';
import type { Listing } from '../../review/listing.js';
import { distFile } from '../dist-file.js';
import { reviewPage } from '../review-html.js';
import { scriptsFor } from './scripts.js';

/** All that comes from the user's files is base64 here, so none of it can be read as markup. */
export async function reportHtml(
  listing: Listing,
  files: JudgedVersion['files'],
): Promise<{ bytes: Uint8Array; scriptBytes: number }> {
  const start = await readFile(distFile('report-page.js'), 'utf8');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash('sha256', start, 'base64')}' blob: 'wasm-unsafe-eval'`,
    'img-src blob: data:',
    'connect-src blob: data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const head = `<meta http-equiv="content-security-policy" content="${policy.join('; ')}">\n<script type="module">${start}</script>`;
  const [scripts, ...others] = await Promise.all([
    block('scripts', JSON.stringify(await scriptsFor(listing, files))),
    block('listing', JSON.stringify(listing)),
    ...[...files.keys()].sort().map((id) => block(id, files.get(id)!.bytes)),
  ]);
  const page = Buffer.from(reviewPage(listing.title, head));
  return { bytes: Buffer.concat([page, scripts, ...others]), scriptBytes: page.length + scripts.length };
}

async function block(id: string, content: string | Uint8Array): Promise<Buffer> {
  const text = (await promisify(gzip)(content)).toString('base64');
  return Buffer.from(`<script type="application/gzip" id="${id}">${text}</script>\n`);
}
