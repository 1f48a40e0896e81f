// Chrome lets no debugger answer showOpenFilePicker. For one upload it is replaced by a file input, which can be.

const ORIGINAL = Symbol.for("agentweb.showOpenFilePicker");

type Picker = ((options?: { multiple?: boolean }) => Promise<unknown[]>) & { [ORIGINAL]?: Picker };

const host = window as { showOpenFilePicker?: Picker };

/** Reports whether the page has such a picker. */
export function replaceFilePicker(isOn: boolean): boolean {
  const original = host.showOpenFilePicker?.[ORIGINAL] ?? host.showOpenFilePicker;
  if (!original) return false;
  host.showOpenFilePicker = isOn ? Object.assign(pickByInput.bind(null), { [ORIGINAL]: original }) : original;
  return true;
}

function pickByInput(options?: { multiple?: boolean }): Promise<unknown[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: !!options?.multiple });
  return new Promise((resolve, reject) => {
    input.onchange = (): void => resolve([...(input.files ?? [])].map(readOnlyHandle));
    input.oncancel = (): void => reject(new DOMException("The user aborted a request.", "AbortError"));
    input.click();
  });
}

function readOnlyHandle(file: File): object {
  const permission = async (wanted?: { mode?: string }): Promise<string> =>
    wanted?.mode === "readwrite" ? "denied" : "granted";
  const handle = {
    kind: "file",
    name: file.name,
    getFile: async (): Promise<File> => file,
    isSameEntry: async (other: unknown): Promise<boolean> => other === handle,
    queryPermission: permission,
    requestPermission: permission,
    createWritable: (): Promise<never> => Promise.reject(new DOMException("The file is read-only.", "NotAllowedError")),
  };
  return handle;
}
