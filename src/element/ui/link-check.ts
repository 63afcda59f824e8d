/** Why a link would not work, as far as the servers tell; undefined when it should. */
export async function checkLink(link: URL): Promise<string | undefined> {
  const { origin, pathname } = link;
  const ask = (url: string): Promise<Response | undefined> =>
    // A refusal by CORS or by the page's policy says nothing about the link.
    fetch(url, { method: 'HEAD' }).catch(() => undefined);

  const page = await ask(origin + pathname);
  const isAbsent = page?.status === 404 || page?.status === 410;
  // Some CDNs serve HTML only as plain text.
  const isText = page?.ok && page.headers.get('content-type')?.startsWith('text/plain');
  if (isAbsent || isText) return `There is no page at ${origin + pathname}. Set link-base to a view.html.`;

  // A model from another origin has already passed CORS.
  const src = link.searchParams.get('src')!;
  if (origin === location.origin || !src.startsWith(`${location.origin}/`)) return undefined;
  const model = await ask(src);
  // A server that varies by origin shows its CORS header to other origins alone.
  const mayAllow =
    model?.headers.has('access-control-allow-origin') || /origin/i.test(model?.headers.get('vary') ?? '');
  return model?.ok && !mayAllow
    ? `A page on ${origin} may not fetch this model. It needs CORS headers, or this page a link-base on its own site.`
    : undefined;
}
