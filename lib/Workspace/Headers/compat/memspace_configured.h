// Stands in for a header that ./configure would write. Its macros are on the command line.
