export const MARKUP = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>walker-preview</title>
    <link rel="icon" href="/icon.svg" />
    <link rel="stylesheet" href="/page.css" />
    <script type="module" src="/page.js"></script>
  </head>
  <body>
    <nav aria-label="Models">
      <header>
        <img src="/icon.svg" alt="" width="32" height="32" />
        <h1 id="folder">walker-preview</h1>
        <p id="progress" role="status">Looking for models…</p>
      </header>
      <input id="search" type="search" placeholder="Filter by name or finding" aria-label="Filter by name or finding" />
      <div id="filters" role="group" aria-label="Filter by verdict"></div>
      <ul id="models"></ul>
      <p id="no-match" hidden>No model matches.</p>
    </nav>
    <main>
      <p id="absence" hidden></p>
      <header id="heading"></header>
      <div id="viewer"></div>
      <div id="clips" role="group" aria-label="Judged clips"></div>
      <section id="findings" aria-label="Findings"></section>
    </main>
  </body>
</html>
`;

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#283044"/><rect x="10" y="5" width="13" height="8" rx="2" fill="#fff"/><g fill="none" stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"><path d="M15 12l-2.5 7L7 23" stroke="#fff"/><path d="M17 12l4 6-1 8" stroke="#fff"/><path d="M19 26h6" stroke="#2fd4b2"/></g></svg>`;
