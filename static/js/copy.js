// Buttons that put text on the clipboard.
import { button } from "./dom.js";
import { t } from "./theme-strings.js";

const CONFIRMATION_MS = 1500;

/** @param {ParentNode} within */
export function addCopyButtons(within = document) {
  for (const code of within.querySelectorAll(".listing pre")) {
    const select = () => {
      getSelection()?.selectAllChildren(code);
      return t("selected");
    };
    code.after(copyButton(t("copy"), "copy", () => code.textContent ?? "", select));
  }
}

/**
 * @param {string} label
 * @param {string} style
 * @param {() => string} text
 * @param {() => string} offer Lets the reader copy the text by hand, and says how.
 */
export function copyButton(label, style, text, offer) {
  const element = button(label, { class: style, "aria-live": "polite" }, async () => {
    try {
      await navigator.clipboard.writeText(text());
      element.textContent = t("copied");
    } catch {
      // Browsers keep the clipboard from pages that are not served securely.
      element.textContent = offer();
    }
    setTimeout(() => (element.textContent = label), CONFIRMATION_MS);
  });
  return element;
}
