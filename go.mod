module github.com/lithe/lithe

go 1.26
