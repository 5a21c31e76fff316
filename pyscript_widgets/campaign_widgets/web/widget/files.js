// Files in and out of a widget.
import { element } from "../element.js";

/** A chosen file for Python. One over the limit is not read, so it is refused at once. */
export async function upload(file, limit) {
  if (file.size > limit) return { name: file.name };
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return { name: file.name, base64: reader.result.split(",")[1] ?? "" };
}

export function download({ name, type, text }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
