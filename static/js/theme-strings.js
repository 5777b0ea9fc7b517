// The words of the interface, from templates/strings.yaml.

/** The build fills this in. @type {Record<string, string | undefined>} */
const STRINGS = {};

/**
 * A string with its values in place, as `t` gives it in a template.
 * @param {string} key
 * @param {Record<string, string | number | undefined>} values
 */
export function t(key, values = {}) {
  const text = (values.count === 1 ? STRINGS[`${key}_one`] : undefined) ?? STRINGS[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
