// Package importer uses admitsim as a stranger does: from a module outside the checkout,
// fetched with git, with no replace line. What it fetches is the checkout's HEAD, so
// changes that are not committed play no part.
package importer
