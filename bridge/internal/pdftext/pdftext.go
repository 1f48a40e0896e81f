// Package pdftext reads the text of a PDF with PDFium, the library that Chrome itself uses.
// It runs as WebAssembly, with no access to files and a bounded memory, so a hostile file can harm only its own reading.
package pdftext

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// memoryPages of 64 KB make 1 GB.
	memoryPages = 16384
	maxText     = 8 << 20

	maxInterpretedPages = 3
)

// The reasons why a file cannot be opened.
var (
	ErrLocked = errors.New("it is locked with a password")
	ErrBroken = errors.New("it is damaged, or is no PDF")
)

// Text is what a file holds. Pages is shorter than Count if a limit ended the reading.
type Text struct {
	Count int
	Pages []Page
}

// Page is the text of one page. Failed is set if it could not be read.
type Page struct {
	Text   string
	Failed bool
}

// Count returns the number of pages.
func Count(ctx context.Context, file []byte) (count int, err error) {
	err = open(ctx, wazero.NewRuntimeConfigInterpreter(), file, func(d document) { count = d.count })
	return count, err
}

// Read returns the text of each page, for as long as ctx lasts. pages is how many are expected, or 0.
func Read(ctx context.Context, file []byte, pages int) (text Text, err error) {
	engine, release := engineFor(pages)
	defer release()
	err = open(ctx, engine, file, func(d document) {
		text.Count = d.count
		for size := 0; len(text.Pages) < d.count && size < maxText; {
			page := d.page(len(text.Pages))
			if ctx.Err() != nil {
				return
			}
			text.Pages = append(text.Pages, page)
			size += len(page.Text)
		}
	})
	return text, err
}

// engineFor weighs the seconds that compiling PDFium takes, once for a machine, against its reading 30 times as fast.
func engineFor(pages int) (_ wazero.RuntimeConfig, release func()) {
	if pages > 0 && pages <= maxInterpretedPages {
		return wazero.NewRuntimeConfigInterpreter(), func() {}
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return wazero.NewRuntimeConfig(), func() {}
	}
	cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "agentweb", "pdfium"))
	if err != nil {
		return wazero.NewRuntimeConfig(), func() {}
	}
	return wazero.NewRuntimeConfig().WithCompilationCache(cache), func() { _ = cache.Close(context.Background()) }
}

type document struct {
	library pdfium.Pdfium
	handle  references.FPDF_DOCUMENT
	count   int
}

func open(ctx context.Context, engine wazero.RuntimeConfig, file []byte, use func(document)) error {
	engine = engine.
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryPages).
		WithCloseOnContextDone(true)
	pool, err := webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(ctx, runtime.NumCPU()),
		MaxTotal:      1,
		RuntimeConfig: engine,
		// The library's default is the whole disk.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
	if err != nil {
		return fmt.Errorf("the reader did not start: %w", err)
	}
	defer pool.Close()
	library, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return fmt.Errorf("the reader did not start: %w", err)
	}
	opened, err := library.OpenDocument(&requests.OpenDocument{File: &file})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity):
		return ErrLocked
	case err != nil:
		return ErrBroken
	}
	pages, err := library.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || pages.PageCount == 0 {
		return ErrBroken
	}
	use(document{library, opened.Document, pages.PageCount})
	return nil
}

// PDFium joins the halves of a word that a line's end has split, and leaves one of these marks for the hyphen.
var plain = strings.NewReplacer("\r\n", "\n", "\x02", "-", "\ufffe", "-", "\x00", "")

func (d document) page(index int) Page {
	which := requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: index}}
	loaded, err := d.library.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: which})
	if err != nil {
		return Page{Failed: true}
	}
	// What is not freed here goes with the whole instance.
	defer func() { _, _ = d.library.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	characters, err := d.library.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil || characters.Count <= 0 {
		return Page{Failed: err != nil}
	}
	all := requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: characters.Count}
	page, err := d.library.FPDFText_GetText(&all)
	if err != nil {
		return Page{Failed: true}
	}
	return Page{Text: strings.TrimSpace(plain.Replace(page.Text))}
}
