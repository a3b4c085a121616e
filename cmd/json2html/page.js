// Sorting, filtering, and the values under the pointer. The page is whole without them.
'use strict';

const collator = new Intl.Collator('en', { numeric: true });

// Numbers come before text, and an empty cell is null.
function sortKey(cell) {
	return 'value' in cell.dataset ? Number(cell.dataset.value) : cell.textContent || null;
}

function compareKeys(a, b) {
	if (typeof a !== typeof b)
		return typeof a === 'number' ? -1 : 1;
	return typeof a === 'number' ? a - b : collator.compare(a, b);
}

function sortBy(heading) {
	const body = heading.closest('table').tBodies[0];
	const downward = heading.getAttribute('aria-sort') === 'ascending';
	for (const other of heading.parentNode.children)
		other.removeAttribute('aria-sort');
	heading.setAttribute('aria-sort', downward ? 'descending' : 'ascending');
	const keyed = Array.from(body.rows, row => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
	const filled = keyed.filter(entry => entry.key !== null);
	filled.sort((a, b) => downward ? compareKeys(b.key, a.key) : compareKeys(a.key, b.key));
	body.replaceChildren(...filled.concat(keyed.filter(entry => entry.key === null)).map(entry => entry.row));
}

function makeSortable(heading) {
	const button = document.createElement('button');
	button.append(...heading.childNodes);
	button.addEventListener('click', () => sortBy(heading));
	heading.append(button);
}

function searchText(item) {
	const parts = item.cells ? item.cells : item.querySelectorAll('h4, .steps');
	return Array.from(parts, part => part.textContent).join(' ').toLowerCase();
}

// One box filters every table and card: an item stays if it has all the words.
function addFilter() {
	const items = Array.from(document.querySelectorAll('tbody tr, .card'), element =>
		({ element, text: searchText(element), counts: !element.closest('.raw') }));
	const total = items.filter(item => item.counts).length;
	if (total < 2)
		return;
	const folds = Array.from(document.querySelectorAll('details:not(.raw)'), fold => ({ fold, open: fold.open }));
	const bar = Object.assign(document.createElement('div'), { id: 'filter' });
	const box = Object.assign(document.createElement('input'), { type: 'search', placeholder: 'Filter rows' });
	const tally = document.createElement('output');
	box.setAttribute('aria-label', 'Filter rows');
	bar.append(box, tally);
	document.querySelector('main').prepend(bar);
	box.addEventListener('input', () => {
		const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
		for (const item of items)
			item.element.hidden = !words.every(word => item.text.includes(word));
		for (const { fold, open } of folds)
			fold.open = words.length ? Boolean(fold.querySelector('tbody tr:not([hidden]), .card:not([hidden])')) : open;
		for (const figure of document.querySelectorAll('figure'))
			figure.hidden = words.length > 0;
		const shown = items.filter(item => item.counts && !item.element.hidden).length;
		tally.textContent = words.length ? `${shown} of ${total}` : '';
	});
}

// A card's points are "revision:value", placed by their revision's time or else by their order.
function pointsOf(card) {
	const revisions = card.closest('section').querySelector('.revisions').children;
	const [from, to, low, high] = card.dataset.axis.split(' ').map(Number);
	return card.dataset.points.split(' ').map((point, index) => {
		const [number, value] = point.split(':');
		const revision = revisions[number];
		const place = 'dated' in card.dataset ? Number(revision.dataset.seconds) : index;
		return { x: from + (place - low) / (high - low) * (to - from), value, revision };
	});
}

// The readout stays until the pointer leaves the card, so that its link can be reached.
function followPointer(card) {
	const picture = card.querySelector('svg'), readout = card.querySelector('.readout');
	const resting = Array.from(readout.childNodes);
	let points, cursor;
	function show(event) {
		points ??= pointsOf(card);
		cursor ??= document.createElementNS(picture.namespaceURI, 'path');
		const frame = picture.getBoundingClientRect(), size = picture.viewBox.baseVal;
		const x = (event.clientX - frame.left) / frame.width * size.width;
		const point = points.reduce((best, next) => Math.abs(next.x - x) < Math.abs(best.x - x) ? next : best);
		const value = document.createElement('b');
		value.textContent = point.value ? point.value + card.dataset.unit : 'no value';
		readout.replaceChildren(value, ' ', ...point.revision.cloneNode(true).childNodes);
		cursor.setAttribute('class', 'line good');
		cursor.setAttribute('d', `M${point.x} 0V${size.height}`);
		picture.append(cursor);
	}
	picture.addEventListener('pointermove', show);
	picture.addEventListener('pointerdown', show);
	card.addEventListener('mouseleave', () => {
		readout.replaceChildren(...resting);
		cursor?.remove();
	});
}

document.querySelectorAll('th').forEach(makeSortable);
document.querySelectorAll('.card').forEach(followPointer);
addFilter();
