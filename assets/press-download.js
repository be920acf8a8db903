// Presses the download button in the container with this key, once Streamlit has drawn it.
function pressDownload(key, triesLeft = 400) {
  const button = document.querySelector(`.st-key-${key} button:enabled`);
  if (button && !button.dataset.pressed) {
    button.dataset.pressed = "yes";
    button.click();
  } else if (!button && triesLeft) {
    setTimeout(pressDownload, 50, key, triesLeft - 1);
  }
}
