// Runs the rules of an audit over one document. The server knows how bad each is.

import type { Targets } from "../act/targets";
import type { Model } from "../model/model";
import type { Audit, AuditGroup } from "../protocol";
import { culpritOf } from "../styling/culprit";
import { focusFaults } from "./focus";
import { clippedTexts, overflows } from "./layout";
import { brokenImages, namingFaults } from "./naming";
import { survey } from "./survey";
import { targetFaults } from "./targets";

const RULES = [namingFaults, brokenImages, focusFaults, targetFaults, overflows, clippedTexts];

export function audit(model: Model, targets: Targets, limit: number): Audit {
  const { all, cut } = survey();
  const groups = new Map<string, AuditGroup>();
  for (const { rule, element, text = "", other } of RULES.flatMap((check) => [...check(all, model)])) {
    const group = groups.get(rule) ?? { rule, count: 0, findings: [] };
    groups.set(rule, group);
    if (group.count++ >= limit) continue;
    group.findings.push({ ...culpritOf(element, targets), text, other: other && targets.idFor(other) });
  }
  return { groups: [...groups.values()], cut };
}
