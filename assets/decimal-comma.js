// A browser's number field drops what it does not expect: 25,5 becomes 255, 40~60 becomes 4060, and 40-60 a blank.
// Here a comma becomes a point. What is no single number, or reads two ways as 1,200 does, is refused with a message,
// and the field goes back to the value in force.
if (!window.readsDecimalComma) {
  window.readsDecimalComma = true;
  const NUMBER_FIELD = "input[type=number], input[inputmode=numeric], input[inputmode=decimal]";
  // For each field, since its value was last accepted: that value, and whether a comma or a stray sign was typed.
  const entries = new WeakMap();

  const noteTyping = (event) => {
    const field = event.target;
    if (!field.matches(NUMBER_FIELD)) return;
    field.setCustomValidity("");
    if (!entries.has(field)) entries.set(field, { before: field.value });
    const entry = entries.get(field);
    const typed = event.data ?? "";
    if (typed && getSelection().toString() === field.value && !field.validity.badInput && field.value) {
      entry.hasComma = entry.hasStray = false;
    }
    const pointed = typed.replace(/[,，]/g, ".");
    const keepsPoint = field.value.includes(".") && !getSelection().toString().includes(".");
    const points = pointed.split(".").length - 1 + keepsPoint;
    entry.hasStray ||= /[^\d.eE+-]|\d[+-]/.test(pointed) || points > 1;
    if (pointed !== typed) {
      entry.hasComma = true;
      event.preventDefault();
      document.execCommand("insertText", false, pointed);
    }
  };

  const objection = (field, entry) => {
    if (entry.hasStray || field.validity.badInput) return window.numberFieldMessage("notPlain");
    if (entry.hasComma && /^-?[1-9]\d{0,2}\.\d{3}$/.test(field.value)) {
      const [whole, rest] = field.value.split(".");
      return window.numberFieldMessage("inDoubt", { whole, rest });
    }
    return "";
  };

  const checkEntry = (event) => {
    const field = event.target;
    const entry = entries.get(field);
    if (!entry || (event.type === "keydown" && event.key !== "Enter")) return;
    entries.delete(field);
    const message = objection(field, entry);
    if (!message) return;
    event.stopPropagation();
    event.preventDefault();
    // React notices a new value only if it is set past its own hook on the field.
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, entry.before);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.setCustomValidity(message);
    setTimeout(() => field.reportValidity());
  };

  document.addEventListener("beforeinput", noteTyping, true);
  document.addEventListener("keydown", checkEntry, true);
  document.addEventListener("focusout", checkEntry, true);
}
