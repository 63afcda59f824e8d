import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, npm, root } from '../../scripts/project/run.mjs';

const PEERS = join(root, 'bench/peers');
export const PEER_PACKAGES = join(PEERS, 'node_modules');

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export function peerVersion(name: string): string | undefined {
  const folder = join(PEER_PACKAGES, name);
  return existsSync(folder) ? manifestIn(folder).version : undefined;
}

export function ensurePeers(): void {
  const wanted = Object.entries(manifestIn(PEERS).dependencies);
  if (wanted.every(([name, version]) => peerVersion(name) === version)) return;
  if (!npm('ci --prefix bench/peers')) fail('Could not install the other viewers.');
}
