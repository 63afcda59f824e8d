// Usage: node scripts/install.mjs [--browsers]
import { ensureDependencies } from './project/dependencies.mjs';
import { ensureFirefox } from './project/firefox.mjs';
import { ensureWebKit } from './project/webkit.mjs';

ensureDependencies();
if (process.argv.includes('--browsers')) {
  await (await import('./project/browser.mjs')).ensureBrowser();
  ensureFirefox();
  ensureWebKit();
}
