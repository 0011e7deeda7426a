// The visitor's language. Every text is looked up by its English, and its gaps filled from data.

import { h } from "./dom.js";

const wish = localStorage.language ? { "Accept-Language": localStorage.language } : {};
const { language, languages, messages } = await (await fetch("/words", { headers: wish })).json();
document.documentElement.lang = language;
export { language };

const filled = (text, details) => text.replace(/\{(\w+)\}/g, (gap, key) => details[key]);

export const _ = (text, details) => filled(messages[text] ?? text, details);

localStorage.offline = _("No connection. Trying again…"); // For start.js.

/** Like `_`, for English that has another meaning in another `context`. */
export const pgettext = (context, text, details) => filled(messages[`${context}|${text}`] ?? text, details);

/** Like `_`, in the form that suits `count`. */
export function ngettext(one, many, count, details) {
  const forms = messages[one] ?? [one, many];
  const rules = new Intl.PluralRules(messages[one] ? language : "en");
  const kinds = ["zero", "one", "two", "few", "many", "other"] // The order of a catalogue's forms.
    .filter((kind) => rules.resolvedOptions().pluralCategories.includes(kind));
  return filled(forms[kinds.indexOf(rules.select(count))] ?? forms.at(-1), { count, ...details });
}

export const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 1 }).format;

const percents = new Intl.NumberFormat(language, { style: "percent" });
const isTiny = (chance) => chance > 0 && chance < 0.005;
export function percent(chance) {
  if (isTiny(chance)) return `<${percents.format(0.01)}`;
  return isTiny(1 - chance) ? `>${percents.format(0.99)}` : percents.format(chance);
}

/** An estimated chance, as words for a sentence. */
export function roughly(chance) {
  if (chance < 0.005) return _("less than {share}", { share: percent(0.01) });
  return chance >= 0.995 ? _("more than {share}", { share: percent(0.99) }) : _("about {share}", { share: percent(chance) });
}

export const listed = (items, type = "conjunction") => new Intl.ListFormat(language, { type }).format(items.map(String));

export function languageChooser() {
  function onchange({ target }) {
    localStorage.language = target.value;
    location.reload();
  }
  const option = (code) => h("option", {
    value: code,
    selected: code === language ? "" : null,
    "aria-label": new Intl.DisplayNames(code, { type: "language" }).of(code),
  }, code.toUpperCase());
  return h("select.language", { onchange, "aria-label": _("Language") }, languages.map(option));
}
