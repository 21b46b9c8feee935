// The script that an embedding page loads. It registers <zx-81>, and adds nothing else to the page.
import './zx-81.ts';
