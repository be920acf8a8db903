// A browser drops a typed comma from a number field, so that 25,5 becomes 255. This makes it a point.
// Fields in metres are left alone: there 1,200 is the likelier meaning, and the larger value errs safe.
if (!window.readsDecimalComma) {
  window.readsDecimalComma = true;
  document.addEventListener("beforeinput", (event) => {
    const field = event.target;
    const takesNumber = field.matches("input[type=number], input[inputmode=numeric], input[inputmode=decimal]");
    if (takesNumber && /[,，]/.test(event.data ?? "") && !field.ariaLabel?.endsWith("(m)")) {
      event.preventDefault();
      document.execCommand("insertText", false, event.data.replace(/[,，]/g, "."));
    }
  }, true);
}
