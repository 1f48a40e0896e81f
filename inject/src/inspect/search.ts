// A site's own search box, and the address that it leads to.

import { entityItem } from "../model/items";
import { entityOf } from "../model/lookup";
import type { Model } from "../model/model";
import { codeWords } from "../page/text";
import { attribute } from "../page/tree";
import type { Search } from "../protocol";
import { isSecretField, isSecretName } from "../read/secrets";

const SLOT = "{query}";
const MAX_JSON_LD = 200_000;
const TEXT_FIELDS = "input:not([type]),input[type=text],input[type=search],textarea[role=combobox],[role=searchbox]";
const QUERY_NAME = /^(q|s|k|wd|query|search\w*|keywords?|term)$/i;
const SEARCH_WORD = /search|such|recherch|busca|cerca|zoek|поиск|搜索|検索|검색/i;

function likelihood(field: Element): number {
  const about = ["placeholder", "aria-label", "title", "id"].map((name) => codeWords(attribute(field, name)).join(" "));
  const signs = [
    field.matches("[type=search],[role=searchbox]"),
    field.closest("search,[role=search]") !== null,
    QUERY_NAME.test(attribute(field, "name")),
    SEARCH_WORD.test(
      `${about} ${(field as HTMLInputElement).labels?.[0]?.textContent} ${field.closest("form")?.getAttribute("action")}`,
    ),
  ];
  return isSecretField(field) ? 0 : signs.filter(Boolean).length;
}

function formTemplate(field: Element): string | undefined {
  const { form, name } = field as HTMLInputElement;
  // A form with no action is often worked by a script, and its address would do nothing.
  if (!form || !name || /post|dialog/i.test(attribute(form, "method")) || !form.hasAttribute("action"))
    return undefined;
  const address = URL.parse(attribute(form, "action"), document.baseURI);
  const others = [
    ...form.querySelectorAll<HTMLInputElement>("input[type=hidden][name],select[name],input[name]:checked"),
  ];
  if (!address?.protocol.startsWith("http") || others.some((other) => isSecretName(other.name))) return undefined;
  address.hash = "";
  address.search = String(new URLSearchParams([...others.map((other) => [other.name, other.value]), [name, ""]]));
  return address.href + SLOT;
}

// https://schema.org/SearchAction
function declaredTemplate(): string | undefined {
  for (const script of document.querySelectorAll('script[type="application/ld+json"]')) {
    const text = (script.textContent ?? "").slice(0, MAX_JSON_LD);
    const found = text.includes("SearchAction") && /"(https?:[^"{]*)\{\w+\}([^"]*)"/.exec(text);
    if (found) return `${found[1]}${SLOT}${found[2]}`.replaceAll("\\/", "/");
  }
  return undefined;
}

export function searchOf(model: Model): Search {
  const ranked = model
    .query(TEXT_FIELDS)
    .map((field) => ({ field, score: likelihood(field), entity: entityOf(model, field) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => Number(!!b.entity) - Number(!!a.entity) || b.score - a.score);
  const [best] = ranked;
  return {
    box: best?.entity && entityItem(best.entity),
    template: (best && formTemplate(best.field)) ?? declaredTemplate(),
  };
}
