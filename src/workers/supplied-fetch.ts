import type { FetchOptions } from '../pipeline/url-source.js';
import { Remote } from './remote.js';
import type { ResolverApi } from './resolver.js';

/** A `fetch` that asks the page's `resolve` function first. */
export function fetchThrough(resolver: MessagePort, lifetime: AbortSignal): FetchOptions['fetch'] {
  const page = new Remote<ResolverApi>(resolver, false);
  lifetime.addEventListener('abort', () => page.abandon());
  return async (url, init) => {
    const answer = await page.call('supply', url, { isRoutine: true });
    if (!('url' in answer)) return new Response(answer.body, { status: answer.status });
    const response = await fetch(answer.url, init);
    // A copy has no URL, so sidecars are still named from the original and not from the signed one.
    return answer.url === url || response.type === 'opaque'
      ? response
      : new Response(response.body, response);
  };
}
