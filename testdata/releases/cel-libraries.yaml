about: A rule from each CEL library, in a CRD of its own, and an object that runs it.
steps:
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: urlsrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: urlsrules, kind: Urlsrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "isURL('https://a/b') && url('https://a/b').getHost() == 'a'"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Urlsrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: regexrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: regexrules, kind: Regexrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "'a1'.find('[0-9]') == '1'"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Regexrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: listsrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: listsrules, kind: Listsrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "[1, 2].isSorted() && [1, 2].sum() == 3"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Listsrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: quantityrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: quantityrules, kind: Quantityrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "quantity('1Ki').isGreaterThan(quantity('1k'))"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Quantityrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: optionalrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: optionalrules, kind: Optionalrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "optional.of(1).orValue(2) == 1"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Optionalrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: stringsrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: stringsrules, kind: Stringsrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "'%s'.format(['a']).upperAscii() == 'A'"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Stringsrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: setsrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: setsrules, kind: Setsrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "sets.contains([1, 2], [1])"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Setsrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: iprules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: iprules, kind: Iprule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "ip('10.0.0.1').family() == 4"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Iprule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: cidrrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: cidrrules, kind: Cidrrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "cidr('10.0.0.0/8').containsIP('10.0.0.1')"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Cidrrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: formatrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: formatrules, kind: Formatrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "!format.dns1123Label().validate('a').hasValue()"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Formatrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: comprehensionsrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: comprehensionsrules, kind: Comprehensionsrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "[1, 2].all(i, v, v == i + 1)"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Comprehensionsrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: semverrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: semverrules, kind: Semverrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "semver('1.2.3').major() == 1 && isSemver('v1.2', true)"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Semverrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: extendedlistsrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: extendedlistsrules, kind: Extendedlistsrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "[2, 1, 1].distinct().sort() == [1, 2]"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Extendedlistsrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: includesrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: includesrules, kind: Includesrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "[1, 2].includes(1)"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Includesrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: firstoflistrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: firstoflistrules, kind: Firstoflistrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "[1, 2].first().orValue(0) == 1"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Firstoflistrule, metadata: {name: a}}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: mathrules.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: mathrules, kind: Mathrule}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "math.greatest(1, 2) == 2"}]}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Mathrule, metadata: {name: a}}}
