library: cuSPARSE
api: library
prefixes: cusparse
suffixes: _v2
unlisted: cusparse[A-Z]*

rules:
  - functions: cusparseCreate* cusparse*SetPointers cusparse*SetValues
    without-data: cusparseCreate *{Descr,Info,Permutation}
    steps:
      - effects: make-context
      - parameters: values indices csr* csc* coo* bsr* ell* sell*
        type: pointer
        effects: access(pointer=it, side=device, mode=read, optional) escape(pointer=it)
      - {others: writable-pointer, effects: output(pointer=it)}

  - functions: cusparse* !*{Get,bufferSize,BufferSize}* !cusparseCreate*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context wait
      - parameters:
          A B C X P x y f xVal xInd d dl du ds dw csr* csc* coo* bsr* bsc* pBuffer externalBuffer*
          nnzPerRow*
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - parameters: alpha beta result nnzTotalDevHostPtr
        type: pointer
        effects: access(pointer=it, side=any, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
