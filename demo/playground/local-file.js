const INVITATION = 'Or drop one. Nothing is uploaded.';

/** Calls `open` with the file that the viewer picks or drops, and returns a function that names it, or none. */
export function acceptLocalFile(open) {
  const [button, input, note, target] = ['open', 'file', 'file-note', 'drop'].map((id) =>
    document.getElementById(id),
  );
  const say = (text = INVITATION, isRefusal = false) => {
    note.textContent = text;
    note.classList.toggle('refused', isRefusal);
  };
  const take = (files) => {
    if (files.length === 1 && /\.glb$/i.test(files[0].name)) open(files[0]);
    else if (files.length > 0) say('Open a single .glb. Other models need a URL.', true);
  };

  button.addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    take(input.files);
    // Otherwise picking the same file again, after exporting it anew, would fire nothing.
    input.value = '';
  });
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    target.hidden = false;
  });
  addEventListener('dragleave', ({ relatedTarget }) => (target.hidden ||= !relatedTarget));
  addEventListener('drop', (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    target.hidden = true;
    take(event.dataTransfer.files);
  });
  say();
  return say;
}
