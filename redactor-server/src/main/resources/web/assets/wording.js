/** Each type's name, and a short one for its button. */
const TYPE_NAMES = new Map([
  [null, ["Number"]],
  ["card_number", ["Card number", "Card"]],
  ["expiry", ["Expiry date", "Expiry"]],
  ["cvv", ["Security code", "Code"]],
  ["zip", ["ZIP code", "ZIP"]],
  ["routing_number", ["Routing number", "Routing"]],
  ["bank_account", ["Bank account", "Account"]],
  ["ssn", ["SSN"]],
]);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A site's own types are named after their labels. */
export const typeName = (label) => TYPE_NAMES.get(label)?.[0] ?? capitalised(label.replaceAll("_", " "));

export const shortName = (label) => TYPE_NAMES.get(label)?.[1] ?? typeName(label);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export const STAGES = {
  asked: { text: "Waiting", tone: "mask", icon: "clock" },
  reading: { text: "Listening", tone: "mask", icon: "voice" },
  ok: { text: "Captured", tone: "good", icon: "tick" },
  uncertain: { text: "Ask again", tone: "warn", icon: "alert" },
};

export const TRANSACTIONS = {
  approved: { text: "Payment approved", tone: "good", icon: "tick" },
  declined: { text: "Payment declined", tone: "bad", icon: "cross" },
};

/** What the agent hears, and why. */
export function maskLook(mask) {
  const masked = { text: "Caller is masked", brief: "Masked", tone: "mask", icon: "lock" };
  if (mask.by_control) return { ...masked, reason: "By the phone system" };
  if (mask.by_screen) return { ...masked, reason: "By hand, from a screen" };
  if (mask.fail_closed) return { ...masked, reason: "To be safe, for a moment", tone: "warn" };
  if (mask.masked) return { ...masked, reason: "You hear a beep" };
  return { text: "You hear the caller", brief: "Heard", reason: "Secrets will be masked", tone: "plain", icon: "voice" };
}
