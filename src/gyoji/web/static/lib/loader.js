/** Runs a page's modules, whose sources come in one request. A classic script, so it runs first. */

{
  const nonce = document.currentScript?.nonce;

  /** @param {Record<string, string>} sources by path; the first is the page's own */
  const loadModules = (sources) => {
    const addresses = Object.entries(sources).map(([path, source]) => {
      const encoded = encodeURI(`${source}//# sourceURL=${path}`).replaceAll("#", "%23");
      return [path, `data:text/javascript;charset=utf-8,${encoded}`];
    });
    const textContent = JSON.stringify({ imports: Object.fromEntries(addresses) });
    const map = document.createElement("script");
    document.head.append(Object.assign(map, { type: "importmap", nonce, textContent }));
    import(addresses[0][0]);
  };

  Object.assign(window, { loadModules });
}
