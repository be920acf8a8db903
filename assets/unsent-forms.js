// What is typed in a form reaches the server only when it is sent, and a change of language builds the page anew.
// So the switch asks first.
if (!window.unsentForms) {
  // For each form that has been filled in: whether it is in a popover, which keeps its entries while it is shut.
  const unsent = (window.unsentForms = new Map());
  const formOf = (element) => element?.closest("[data-testid=stForm]");
  const mark = (form) => form && unsent.set(form, form.closest("[data-testid=stPopoverBody]") !== null);
  const markSent = (form) => {
    for (const [other, isInPopover] of unsent) if (other === form || (isInPopover && !other.isConnected)) unsent.delete(other);
  };

  document.addEventListener("input", ({ target }) => mark(formOf(target)), true);
  document.addEventListener("focusout", ({ target }) => target.role === "combobox" && target.value && mark(formOf(target)), true);
  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Enter" && target.role !== "combobox" && formOf(target)) markSent(formOf(target));
  }, true);
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-testid=stFormSubmitButton]")) markSent(formOf(event.target));
    if (!event.target.closest(".st-key-language-switch button")) return;
    const wasRefused = document.querySelector("[data-testid=stForm] [data-testid=stAlertContentError]");
    const wouldLose = wasRefused || [...unsent].some(([form, isInPopover]) => form.isConnected || isInPopover);
    if (wouldLose && !window.confirm(window.unsentFormMessage)) event.stopPropagation();
    else unsent.clear();
  }, true);
}
