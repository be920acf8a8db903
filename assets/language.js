// Streamlit and Plotly write some texts themselves, in English only. This rewords them as they appear.
// Only a text node's value or an attribute is changed, never a node, so React is not disturbed.
function speak({ language, cookie, words }) {
  document.documentElement.lang = language;
  // 400 days is the longest that browsers allow.
  if (cookie) document.cookie = `${cookie}=${language}; Path=/; Max-Age=${400 * 24 * 3600}; SameSite=Lax`;

  const PLACE = /\{(\w+)\}/g;
  const fill = (message, values) => message.replace(PLACE, (_, name) => values[name]);
  window.numberFieldMessage = (name, values) => fill(words.numberField[name], values);
  window.unsentFormMessage = words.unsentForm;

  const asPattern = (english) => new RegExp(`^${english.replace(/[.?()]/g, "\\$&").replace(PLACE, "(?<$1>\\S+)")}$`);
  const widgets = Object.entries(words.widgets).map(([selector, texts]) => ({
    selector,
    texts: Object.entries(texts).map(([english, translation]) => ({ pattern: asPattern(english), translation })),
  }));

  // For each node that was reworded: its English, and what it was changed to.
  const reworded = (window.rewordedNodes ??= new Map());
  window.rewording?.disconnect();
  window.rewording = null;
  for (const [node, { english, shown }] of reworded) if (node.nodeValue === shown) node.nodeValue = english;
  reworded.clear();
  if (!widgets.length) return;

  const reword = (node, texts) => {
    const english = node.nodeValue;
    const text = texts.find(({ pattern }) => pattern.test(english));
    if (!text) return;
    node.nodeValue = fill(text.translation, text.pattern.exec(english).groups);
    reworded.set(node, { english, shown: node.nodeValue });
  };

  const rewordAll = () => {
    for (const node of reworded.keys()) if (!(node.ownerElement ?? node).isConnected) reworded.delete(node);
    for (const { selector, texts } of widgets) {
      for (const widget of document.querySelectorAll(selector)) {
        const walker = document.createTreeWalker(widget, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) reword(walker.currentNode, texts);
        for (const tool of widget.querySelectorAll("[data-title]")) reword(tool.getAttributeNode("data-title"), texts);
      }
    }
    window.rewording.takeRecords();
  };

  // Once before each frame is painted, however many changes there were.
  let isDue = false;
  const observer = new MutationObserver(() => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      if (window.rewording === observer) rewordAll();
    });
  });
  window.rewording = observer;
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  rewordAll();
}
