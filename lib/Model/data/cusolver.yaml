library: cuSOLVER
api: library
prefixes: cusolver
unlisted: cusolver[A-Z]*

rules:
  - functions: cusolverDn* !*{bufferSize,Create,Destroy,jSet,jGet,IRS}*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context wait
      - parameters:
          A B C D E S T U V W VL VR VT TAU TAUP TAUQ tau d e Aarray dA dB dX d_* work Work Workspace
          dWorkspace bufferOnDevice devInfo info infoArray devIpiv dipiv ipiv
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

  - functions: cusolverSp* !*Host !*BufferInfo*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context wait
      - parameters: csr* b x x0 pBuffer
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
