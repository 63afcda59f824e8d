/** How the page of the review app begins. It tells an earlier report from any other file. */
export const PAGE_START =
  '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="walker-preview">\n';

/** The page that holds the review app, as far as `head`, which is markup. Its end tags may be left out. */
export function reviewPage(title: string, head: string): string {
  return `${PAGE_START}<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</title>
<link rel="icon" href="data:,">
${head}
<body>
<noscript>This review of walk cycles needs JavaScript. Save the file, and open it in a browser.</noscript>
`;
}
