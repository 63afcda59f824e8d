/** Calls `open` with the files or the folder that the viewer picks or drops, and `borrow` with a picked file of clips. */
export function acceptLocalFiles(open, borrow) {
  const target = document.getElementById('drop');
  for (const kind of ['files', 'folder', 'clips']) {
    const input = document.getElementById(kind);
    document.getElementById(`open-${kind}`).addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
      if (input.files.length > 0) (kind === 'clips' ? borrow : open)([...input.files]);
      // Otherwise picking the same file again, after exporting it anew, would fire nothing.
      input.value = '';
    });
  }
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
    open(event.dataTransfer);
  });
}
